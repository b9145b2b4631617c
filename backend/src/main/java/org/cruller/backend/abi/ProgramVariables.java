package org.cruller.backend.abi;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * How the buffer that a program's kernels share begins: its program-scope variables, and the constants whose addresses
 * may pass from one kernel to another. What is not listed is zero.
 */
public record ProgramVariables(int size, List<Contents> contents, List<Pointer> pointers) {
    public static final ProgramVariables NONE = new ProgramVariables(0, List.of(), List.of());

    /** The most that all of a program's variables take. One may take {@link KernelInfo#MAX_CONSTANT_BYTES}. */
    public static final int MAX_BYTES = 1 << 30;

    /** Bytes, not to be modified, and where they lie. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Contents(int offset, byte[] bytes) {}

    /** Says that the 8 bytes at {@code offset} hold the buffer's own address plus {@code target}. */
    public record Pointer(int offset, long target) {}

    public boolean isEmpty() {
        return size == 0;
    }

    /** Fills the buffer, which kernels see at that address. */
    public void initialise(MemorySegment buffer, long address) {
        buffer.asSlice(0, size).fill((byte) 0);
        for (Contents part : contents) {
            buffer.asSlice(part.offset()).copyFrom(MemorySegment.ofArray(part.bytes()));
        }
        for (Pointer pointer : pointers) {
            buffer.set(JAVA_LONG_UNALIGNED, pointer.offset(), address + pointer.target());
        }
    }
}
