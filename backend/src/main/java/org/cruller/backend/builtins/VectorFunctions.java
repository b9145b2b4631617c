package org.cruller.backend.builtins;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** The functions that combine a vector's elements: the geometric ones, the shuffles, any and all. */
final class VectorFunctions {
    private final Code code;
    private final CompiledLibrary library;

    VectorFunctions(Code code, CompiledLibrary library) {
        this.code = code;
        this.library = library;
    }

    @Nullable
    Value expand(Call call) {
        return switch (call.name()) {
            case "any" -> topBit(Op.OR, call.argument(0));
            case "all" -> topBit(Op.AND, call.argument(0));
            case "shuffle" -> shuffle(List.of(call.argument(0)), call.argument(1));
            case "shuffle2" -> shuffle(List.of(call.argument(0), call.argument(1)), call.argument(2));
            case "dot",
                    "cross",
                    "length",
                    "distance",
                    "normalize",
                    "fast_length",
                    "fast_distance",
                    "fast_normalize" -> {
                Value result = call.result().element() instanceof Type.Real ? geometric(code.promote(call)) : null;
                yield result == null ? null : code.demote(result, call.result());
            }
            default -> null;
        };
    }

    private @Nullable Value geometric(Call call) {
        Value p = call.argument(0);
        return switch (call.name()) {
            case "dot" -> dot(p, call.argument(1));
            case "cross" -> cross(p, call.argument(1));
            case "fast_length" -> fastLength(p);
            case "fast_distance" -> fastLength(code.apply(Op.FSUB, p, call.argument(1)));
            case "distance" -> defined("length", code.apply(Op.FSUB, p, call.argument(1)));
            default -> defined(call.name(), p);
        };
    }

    private @Nullable Value defined(String name, Value p) {
        int length = p.type().length();
        if (length > 4) {
            return null;
        }
        Function function = library.get(CompiledLibrary.moduleOf(p.type()), name);
        Value result = code.call(function, List.of(resize(p, 4), dot(p, p)));
        return result.type().length() == 1 ? result : resize(result, length);
    }

    /** Cut short, or padded with zeros. */
    private Value resize(Value vector, int length) {
        List<Value> elements = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            elements.add(
                    i < vector.type().length()
                            ? code.element(vector, i)
                            : Constant.zero(vector.type().element()));
        }
        return code.build(elements);
    }

    private Value fastLength(Value p) {
        return code.apply(Op.SQRT, dot(p, p));
    }

    private Value dot(Value p, Value q) {
        Value sum = code.apply(Op.FMUL, code.element(p, 0), code.element(q, 0));
        for (int i = 1; i < p.type().length(); i++) {
            sum = code.apply(Op.MAD, code.element(p, i), code.element(q, i), sum);
        }
        return sum;
    }

    /** Rounds both products, so that parallel vectors give exactly zero. */
    private Value cross(Value p, Value q) {
        List<Value> elements = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            int next = (i + 1) % 3;
            int last = (i + 2) % 3;
            elements.add(code.apply(
                    Op.FSUB,
                    code.apply(Op.FMUL, code.element(p, next), code.element(q, last)),
                    code.apply(Op.FMUL, code.element(p, last), code.element(q, next))));
        }
        if (p.type().length() == 4) {
            elements.add(Constant.real(p.type().element(), 0));
        }
        return code.build(elements);
    }

    private Value topBit(Op join, Value vector) {
        Value joined = code.element(vector, 0);
        for (int i = 1; i < vector.type().length(); i++) {
            joined = code.apply(join, joined, code.element(vector, i));
        }
        return code.resize(code.compare(Comparison.SLT, joined, 0), Type.I32, false);
    }

    private Value shuffle(List<Value> sources, Value mask) {
        List<Value> choices = new ArrayList<>();
        for (Value source : sources) {
            for (int i = 0; i < source.type().length(); i++) {
                choices.add(code.element(source, i));
            }
        }
        List<Value> chosen = new ArrayList<>();
        for (int i = 0; i < mask.type().length(); i++) {
            chosen.add(choose(choices, code.element(mask, i)));
        }
        return code.build(chosen);
    }

    /** Each bit of the index, from the lowest, halves the choices. A constant index folds to nothing. */
    private Value choose(List<Value> choices, Value index) {
        List<Value> left = choices;
        for (int bit = 1; left.size() > 1; bit *= 2) {
            Value odd = code.compare(Comparison.NE, code.apply(Op.AND, index, bit), 0);
            List<Value> half = new ArrayList<>();
            for (int i = 0; i + 1 < left.size(); i += 2) {
                half.add(code.select(odd, left.get(i + 1), left.get(i)));
            }
            left = half;
        }
        return left.getFirst();
    }
}
