package org.cruller.backend.exec;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** Makes the quickest way in for a C library. */
public final class NativeEntry {
    private NativeEntry() {}

    /** The address of a C function, never freed, that calls the bridge's {@code int enter(int, long)}. */
    public static long link(MethodHandles.Lookup lookup, Object bridge) throws ReflectiveOperationException {
        FunctionDescriptor shape = FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG);
        MethodHandle enter = lookup.bind(bridge, "enter", shape.toMethodType());
        return Linker.nativeLinker().upcallStub(enter, shape, Arena.global()).address();
    }
}
