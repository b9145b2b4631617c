package org.cruller.backend.binary;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.abi.ProgramVariables;

/** The stored form of {@link ProgramVariables}. */
final class VariablesCodec {
    private VariablesCodec() {}

    static void write(Encoder out, ProgramVariables variables) {
        out.number(variables.size());
        out.number(variables.contents().size());
        for (ProgramVariables.Contents part : variables.contents()) {
            out.bytes(part.bytes());
            out.number(part.offset());
        }
        out.number(variables.pointers().size());
        for (ProgramVariables.Pointer pointer : variables.pointers()) {
            out.number(pointer.offset());
            out.number(pointer.target());
        }
    }

    static ProgramVariables read(Decoder in) {
        int size = in.number(0, ProgramVariables.MAX_BYTES);
        List<ProgramVariables.Contents> contents = new ArrayList<>();
        for (int i = in.count(); i > 0; i--) {
            byte[] bytes = in.bytes();
            contents.add(new ProgramVariables.Contents(in.number(0, size - bytes.length), bytes));
        }
        List<ProgramVariables.Pointer> pointers = new ArrayList<>();
        for (int i = in.count(); i > 0; i--) {
            pointers.add(new ProgramVariables.Pointer(in.number(0, size - Long.BYTES), in.number()));
        }
        return new ProgramVariables(size, contents, pointers);
    }
}
