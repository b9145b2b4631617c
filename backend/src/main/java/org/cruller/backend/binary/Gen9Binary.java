package org.cruller.backend.binary;

import java.lang.foreign.MemorySegment;

/**
 * The stored form of a program of Gen9 code.
 *
 * @param zebin the output of Intel's compiler
 * @param signatures a {@link ProgramBinary} of the same source, for the kernels' parameters
 */
@SuppressWarnings("ArrayRecordComponent") // Handed over once, never compared.
public record Gen9Binary(byte[] zebin, byte[] signatures) {
    /** Bad bytes give an {@link org.cruller.backend.ir.IrException}, and nothing else. */
    public static Gen9Binary read(byte[] binary) {
        Decoder in = Envelope.GEN9.open(MemorySegment.ofArray(binary));
        return new Gen9Binary(in.bytes(), in.bytes());
    }

    public byte[] toBytes() {
        Encoder out = new Encoder();
        out.bytes(zebin);
        out.bytes(signatures);
        return Envelope.GEN9.seal(out.toBytes());
    }
}
