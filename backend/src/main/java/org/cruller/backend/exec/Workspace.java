package org.cruller.backend.exec;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** One thread's local and private memory, which grows to fit the kernels that the thread runs. */
public final class Workspace {
    private MemorySegment memory = MemorySegment.NULL;

    MemorySegment reserve(long bytes) {
        if (memory.byteSize() < bytes) {
            memory = Arena.ofAuto().allocate(bytes, 4096);
        }
        return memory;
    }
}
