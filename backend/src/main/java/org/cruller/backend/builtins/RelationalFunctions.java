package org.cruller.backend.builtins;

import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** Tests and selections, on scalars. Within a vector, truth is the top bit; alone, it is 1, or anything but 0. */
final class RelationalFunctions {
    private final Code code;
    private final boolean inVector;

    RelationalFunctions(Code code, boolean inVector) {
        this.code = code;
        this.inVector = inVector;
    }

    @Nullable
    Value expand(Call call) {
        return switch (call.name()) {
            case "select" ->
                code.select(
                        code.compare(inVector ? Comparison.SLT : Comparison.NE, call.argument(2), 0),
                        call.argument(1),
                        call.argument(0));
            case "bitselect" -> bitSelect(call);
            default -> {
                Value truth = test(call);
                yield truth == null ? null : code.resize(truth, call.result(), inVector);
            }
        };
    }

    private Value bitSelect(Call call) {
        Value ifClear = code.bits(call.argument(0));
        Value differing = code.apply(Op.XOR, ifClear, code.bits(call.argument(1)));
        Value flips = code.apply(Op.AND, differing, code.bits(call.argument(2)));
        return code.bitcast(code.apply(Op.XOR, ifClear, flips), call.result());
    }

    private @Nullable Value test(Call call) {
        Value x = call.argument(0);
        return switch (call.name()) {
            case "isequal" -> compare(Comparison.FOEQ, call);
            case "isnotequal" -> compare(Comparison.FUNE, call);
            case "isgreater" -> compare(Comparison.FOGT, call);
            case "isgreaterequal" -> compare(Comparison.FOGE, call);
            case "isless" -> compare(Comparison.FOLT, call);
            case "islessequal" -> compare(Comparison.FOLE, call);
            case "islessgreater" -> compare(Comparison.FONE, call);
            case "isordered" -> compare(Comparison.FORD, call);
            case "isunordered" -> compare(Comparison.FUNO, call);
            case "isnan" -> code.compare(Comparison.FUNO, code.promote(x), code.promote(x));
            case "isinf" -> code.compare(Comparison.EQ, magnitude(x), infinity(x));
            case "isfinite" -> code.compare(Comparison.SLT, magnitude(x), infinity(x));
            case "isnormal" -> {
                long leastNormal = Long.lowestOneBit(infinity(x));
                Value above = code.apply(Op.SUB, magnitude(x), leastNormal);
                yield code.compare(Comparison.ULT, above, infinity(x) - leastNormal);
            }
            case "signbit" -> code.compare(Comparison.SLT, code.bits(x), 0);
            default -> null;
        };
    }

    private Value compare(Comparison comparison, Call call) {
        return code.compare(comparison, code.promote(call.argument(0)), code.promote(call.argument(1)));
    }

    private Value magnitude(Value x) {
        return code.apply(Op.AND, code.bits(x), (1L << (x.type().bits() - 1)) - 1);
    }

    private static long infinity(Value x) {
        return Constant.real(x.type(), Double.POSITIVE_INFINITY).bits();
    }
}
