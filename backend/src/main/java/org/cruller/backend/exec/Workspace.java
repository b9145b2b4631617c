package org.cruller.backend.exec;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;

/** One thread's local and private memory, which grows to fit the kernels that the thread runs. */
public final class Workspace {
    private static final long ALIGNMENT = 4096;
    private static final MemorySegment CALLOC =
            Linker.nativeLinker().defaultLookup().findOrThrow("calloc");
    private static final MemorySegment FREE =
            Linker.nativeLinker().defaultLookup().findOrThrow("free");

    private MemorySegment memory = MemorySegment.NULL;

    MemorySegment reserve(long bytes) {
        if (memory.byteSize() < bytes) {
            memory = allocate(bytes);
        }
        return memory;
    }

    /** A group may need 1 GiB and touch little of it. An arena would touch it all, and count it against the heap's size. */
    private static MemorySegment allocate(long bytes) {
        long address = NativeCall.call(CALLOC, 1, bytes + ALIGNMENT, 0, 0, 0);
        if (address == 0) {
            throw new KernelException(
                    "there is no room for a work-group's " + bytes + " bytes of private and local memory");
        }
        return MemorySegment.ofAddress(address)
                .reinterpret(
                        bytes + ALIGNMENT, Arena.ofAuto(), whole -> NativeCall.call(FREE, whole.address(), 0, 0, 0, 0))
                .asSlice(-address & (ALIGNMENT - 1), bytes);
    }
}
