package org.cruller.runtime;

import java.lang.foreign.MemorySegment;

/** Makes a program's memory safe to use from whichever thread runs a command. */
final class HostMemory {
    /** Never started: a segment that it may access is confined to no thread. */
    private static final Thread STRANGER = new Thread(null, null, "cruller-unstarted", 0, false);

    private HostMemory() {}

    static void checkAccessible(MemorySegment host) {
        if (!host.scope().isAlive() || !host.isAccessibleBy(Thread.currentThread())) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE, "The host memory's arena is closed or belongs to another thread");
        }
    }

    /** The same bytes for any thread. Confined memory is shared only while its owner waits, and so cannot free it. */
    static MemorySegment source(MemorySegment host, boolean ownerWaits) {
        checkAccessible(host);
        if (host.isAccessibleBy(STRANGER)) {
            return host;
        }
        if (!ownerWaits) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE,
                    "A command that does not block may run on any thread, so it cannot use a confined arena's memory");
        }
        return MemorySegment.ofAddress(host.address()).reinterpret(host.byteSize());
    }

    /** As {@link #source}, for memory that will be written. */
    static MemorySegment destination(MemorySegment host, boolean ownerWaits) {
        if (host.isReadOnly()) {
            throw new OpenClException(ErrorCode.INVALID_VALUE, "The host memory is read-only");
        }
        return source(host, ownerWaits);
    }
}
