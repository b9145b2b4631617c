package org.cruller.icd;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Calls the host's callbacks. One shape serves them all, since a C function ignores the registers it does not name. */
final class HostFunction {
    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private HostFunction() {}

    /** Initialises the class, and so links the shape. */
    static void link() {}

    static void call(long function, long first, long second) {
        call(function, first, second, 0, 0);
    }

    static void call(long function, long first, long second, long third, long fourth) {
        try {
            long _ = (long) CALL.invokeExact(MemorySegment.ofAddress(function), first, second, third, fourth, 0L, 0L);
        } catch (Throwable thrown) {
            throw new IllegalStateException("Cannot call the host's function", thrown);
        }
    }
}
