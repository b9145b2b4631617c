package org.cruller.backend.exec;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;

/**
 * Calls native functions that take integers and pointers: kernels, the C library and a host's callbacks. They share one
 * signature, since each new one takes milliseconds to link, and a function ignores the registers that it does not name.
 */
public final class NativeCall {
    /** Cruller's C library makes the calls in a JVM that it started, which spares a short program the linking. */
    private static final boolean IS_LENT = Boolean.getBoolean("cruller.lendsNativeCalls");

    private static final class Linked {
        static final MethodHandle CALL = Linker.nativeLinker()
                .downcallHandle(FunctionDescriptor.of(
                        JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

        static void link() {
            // Initialising the class has done it.
        }
    }

    private NativeCall() {}

    /** Links the signature now, so that the first call need not wait for it. */
    public static void link() {
        if (!IS_LENT) {
            Linked.link();
        }
    }

    /** A function of the C library. */
    public static MemorySegment libc(String name) {
        return Linker.nativeLinker().defaultLookup().findOrThrow(name);
    }

    /** Passes 0 as a sixth argument. The result is junk if the function has none. */
    public static long call(MemorySegment function, long a, long b, long c, long d, long e) {
        try {
            return IS_LENT
                    ? forward(function.address(), a, b, c, d, e)
                    : (long) Linked.CALL.invokeExact(function, a, b, c, d, e, 0L);
        } catch (RuntimeException | Error thrown) {
            throw thrown;
        } catch (Throwable thrown) {
            throw new AssertionError(thrown);
        } finally {
            // Its library may be unloaded once nothing refers to it.
            Reference.reachabilityFence(function);
        }
    }

    private static native long forward(long function, long a, long b, long c, long d, long e);
}
