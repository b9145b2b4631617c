package org.cruller.backend.codegen;

import org.cruller.backend.ir.SourceLine;

/** A place in a kernel that may go out of bounds, as its machine code carries it for the report. */
public record FaultSite(SourceLine source, boolean isWrite, int bytes, String object) {
    /** Reads what {@link #toString} wrote. */
    public static FaultSite parse(String text) {
        String[] fields = text.split("\t", 5);
        return new FaultSite(
                new SourceLine(fields[4], Integer.parseInt(fields[0])),
                fields[1].equals("w"),
                Integer.parseInt(fields[2]),
                fields[3]);
    }

    @Override
    public String toString() {
        return source.line() + (isWrite ? "\tw\t" : "\tr\t") + bytes + "\t" + object.replace('\t', ' ') + "\t"
                + source.file();
    }
}
