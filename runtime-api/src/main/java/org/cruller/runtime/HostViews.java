package org.cruller.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.IdentityHashMap;

/**
 * Gives Java programs the device's memory in segments that close before it is freed, so that a late use is an exception
 * and not a crash. Closing one stops every thread for a moment, so a memory object gets its scope only when asked.
 */
final class HostViews {
    private static final int PAGE_BYTES = 4096;

    private final IdentityHashMap<Memory, Arena> scopes = new IdentityHashMap<>();
    private final IdentityHashMap<Memory, MemorySegment> stages = new IdentityHashMap<>();
    private boolean closed;

    /** {@code bytes} of {@code memory}, for as long as it lives. */
    synchronized MemorySegment of(Memory memory, MemorySegment bytes) {
        memory.checkAlive();
        if (closed) {
            throw new OpenClException(ErrorCode.INVALID_DEVICE, "The device has been closed");
        }
        if (!bytes.scope().equals(Arena.global().scope())) {
            return bytes;
        }
        return bytes.reinterpret(scopes.computeIfAbsent(memory, _ -> Arena.ofShared()), null);
    }

    /** The host's copy of a memory object that it cannot reach, in which all its mappings lie. */
    synchronized MemorySegment stageOf(Memory memory) {
        return stages.computeIfAbsent(
                memory,
                _ -> scopes.computeIfAbsent(memory, _ -> Arena.ofShared()).allocate(memory.size(), PAGE_BYTES));
    }

    /** Throws if a native call is using the bytes, which then must not be freed. */
    synchronized void close(Memory memory) {
        Arena scope = scopes.isEmpty() ? null : scopes.remove(memory);
        if (scope != null) {
            stages.remove(memory);
            scope.close();
        }
    }

    synchronized void closeAll() {
        closed = true;
        for (Arena scope : scopes.values()) {
            scope.close();
        }
        scopes.clear();
        stages.clear();
    }
}
