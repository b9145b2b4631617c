package org.cruller.backend.binary;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.BuildException;
import org.cruller.backend.ir.IrException;

/** A compiled unit or a library, still to be linked. It holds LLVM bitcode, which later versions of LLVM can read. */
public final class ProgramObject {
    private final boolean isLibrary;
    private final byte[] bitcode;
    private final String log;

    public ProgramObject(boolean isLibrary, byte[] bitcode, String log) {
        this.isLibrary = isLibrary;
        this.bitcode = bitcode;
        this.log = log;
    }

    /** Whether these bytes begin as those of {@link #binary} do. */
    public static boolean isObject(byte[] binary) {
        return Envelope.OBJECT.starts(MemorySegment.ofArray(binary));
    }

    /** Opens what {@link #binary} gave. */
    public static ProgramObject read(byte[] binary) throws BuildException {
        try {
            Decoder in = Envelope.OBJECT.open(MemorySegment.ofArray(binary));
            return new ProgramObject(in.flag(), in.bytes(), in.string());
        } catch (IrException e) {
            throw new BuildException(BuildException.Kind.BINARY, e.logLine());
        }
    }

    public boolean isLibrary() {
        return isLibrary;
    }

    public byte[] bitcode() {
        return bitcode.clone();
    }

    /** The compiler's warnings. */
    public String log() {
        return log;
    }

    public byte[] binary() {
        Encoder out = new Encoder();
        out.flag(isLibrary);
        out.bytes(bitcode);
        out.string(log);
        return Envelope.OBJECT.seal(out.toBytes());
    }
}
