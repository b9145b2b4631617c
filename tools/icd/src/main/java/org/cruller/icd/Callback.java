package org.cruller.icd;

import java.lang.foreign.Arena;
import org.cruller.runtime.Resource;

/** A function of the host's, and the pointer that it wants back as its last argument. */
record Callback(Library library, long function, long userData) {
    /** For a callback that takes an object's handle. */
    void call(long handle) {
        library.call(function, handle, userData, 0, 0);
    }

    /** For an event's callback. */
    void call(long handle, int status) {
        library.call(function, handle, status, userData, 0);
    }

    /** For a context's error callback. */
    void call(String message) {
        try (Arena arena = Arena.ofConfined()) {
            library.call(function, arena.allocateFrom(message).address(), 0, 0, userData);
        }
    }

    /** Has it called with the object's handle when the object is destroyed. */
    void callOnDestroy(Resource resource) {
        long handle = Handles.of(resource);
        resource.onDestroy(() -> call(handle));
    }
}
