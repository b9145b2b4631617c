package org.cruller.backend.builtins;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandleProxies;
import java.util.function.DoubleUnaryOperator;

/** The C library's scalar functions, as references for those that Java lacks. Kernels use other code. */
final class Libm {
    private Libm() {}

    static DoubleUnaryOperator function(String name) {
        return MethodHandleProxies.asInterfaceInstance(
                DoubleUnaryOperator.class,
                java.lang.foreign.Linker.nativeLinker()
                        .downcallHandle(
                                SymbolLookup.libraryLookup("libm.so.6", Arena.global())
                                        .findOrThrow(name),
                                FunctionDescriptor.of(JAVA_DOUBLE, JAVA_DOUBLE)));
    }
}
