package org.cruller.backend.builtins;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** Splits a call into one for each element, so that these functions are written for scalars only. */
final class ElementwiseFunctions {
    private final Code code;
    private final CompiledLibrary library;

    ElementwiseFunctions(Code code, CompiledLibrary library) {
        this.code = code;
        this.library = library;
    }

    @Nullable
    Value expand(Call call) {
        return switch (call.name()) {
            case "sincos" -> twoResults(call, "sin", "cos");
            case "native_sincos" -> twoResults(call, "native_sin", "native_cos");
            case "fract" -> twoResults(call, "fract", "floor");
            case "modf" -> twoResults(call, "modf", "trunc");
            case "frexp" -> twoResults(call, "frexp", "frexp_exponent");
            case "remquo" -> twoResults(call, "remainder", "remquo_quotient");
            case "lgamma_r" -> twoResults(call, "lgamma", "lgamma_sign");
            default -> split(call);
        };
    }

    /** A function that stores a second result through its last argument is two functions without that argument. */
    private @Nullable Value twoResults(Call call, String returned, String stored) {
        int last = call.count() - 1;
        Type storedType = call.declared(last).type();
        List<Value> inputs = call.arguments().subList(0, last);
        Value first = split(call.named(returned).with(inputs, call.result()));
        Value second = split(call.named(stored).with(inputs, storedType));
        if (first == null || second == null) {
            return null;
        }
        code.store(call.argument(last), second);
        return first;
    }

    private @Nullable Value split(Call call) {
        int length = call.result().length();
        List<Value> results = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            List<Value> scalars = new ArrayList<>();
            for (Value argument : call.arguments()) {
                if (argument.type().length() != 1 && argument.type().length() != length) {
                    return null;
                }
                scalars.add(code.element(argument, i));
            }
            Value result = scalar(call.with(scalars, call.result().element()), length > 1);
            if (result == null) {
                return null;
            }
            results.add(result);
        }
        return code.build(results);
    }

    private @Nullable Value scalar(Call call, boolean inVector) {
        if (call.name().startsWith("convert_")) {
            return new Conversions(code, call.name()).expand(call);
        }
        Value relational = new RelationalFunctions(code, inVector).expand(call);
        if (relational != null) {
            return relational;
        }
        Type type = call.argument(0).type();
        if (type instanceof Type.Real) {
            return new RealFunctions(code, library).expand(call);
        }
        return type instanceof Type.Int ? new IntegerFunctions(code, call.signed()).expand(call) : null;
    }
}
