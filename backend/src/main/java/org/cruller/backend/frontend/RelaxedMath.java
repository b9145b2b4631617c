package org.cruller.backend.frontend;

import java.util.List;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Chooses the built-ins for calls that were compiled with {@code -cl-fast-relaxed-math}. */
final class RelaxedMath {
    private static final String QUICKER_PREFIX = "native_";

    /** Those whose {@code native_} versions are quicker, and within the bounds that the option sets. */
    private static final List<String> RELAXED = List.of("exp", "exp2", "exp10", "pow", "powr", "sin", "cos", "sincos");

    private RelaxedMath() {}

    /** The mangled name to call in place of one that the program does not define. */
    static String substitute(String symbol, Type result, List<Value> arguments) {
        for (Value argument : arguments) {
            if (!argument.type().equals(result) && !(argument.type() instanceof Type.Pointer)) {
                return symbol;
            }
        }
        for (String name : RELAXED) {
            if (symbol.startsWith(mangled(name)) && result.element().equals(Type.F32)) {
                return mangled(QUICKER_PREFIX + name)
                        + symbol.substring(mangled(name).length());
            }
        }
        return symbol;
    }

    private static String mangled(String name) {
        return "_Z" + name.length() + name;
    }
}
