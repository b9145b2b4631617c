package org.cruller.backend.frontend;

import java.util.List;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** Writes LLVM's intrinsics as operations of the IR. */
final class Intrinsics {
    private static final String PREFIX = "llvm.";
    private static final String REDUCE = "vector.reduce.";
    private static final String OVERFLOW = ".with.overflow";

    private final Function function;
    private final Builder builder;

    Intrinsics(Function function, Builder builder) {
        this.function = function;
        this.builder = builder;
    }

    /** {@code sadd.sat} for {@code llvm.sadd.sat.v4i32}; empty for a function that is no intrinsic. */
    static String baseName(String name) {
        if (!name.startsWith(PREFIX)) {
            return "";
        }
        int end = name.length();
        for (int dot = name.lastIndexOf('.'); dot >= PREFIX.length(); dot = name.lastIndexOf('.', dot - 1)) {
            if (dot + 2 >= end || !Character.isDigit(name.charAt(dot + 2))) {
                break;
            }
            end = dot;
        }
        return name.substring(PREFIX.length(), end);
    }

    /** Whether the intrinsic only tells the optimiser or a debugger something. */
    static boolean isHint(String name) {
        return switch (name) {
            case "lifetime.start",
                    "lifetime.end",
                    "invariant.start",
                    "invariant.end",
                    "assume",
                    "experimental.noalias.scope.decl",
                    "sideeffect",
                    "prefetch",
                    "trap",
                    "debugtrap" -> true;
            default -> false;
        };
    }

    /**
     * Gives the leaves of the result, or null if the name is unknown.
     *
     * @param type the result's first leaf
     * @param alignment what all pointer arguments have
     */
    @Nullable
    List<Value> lower(String name, Type type, List<Value> arguments, int alignment) {
        if (name.startsWith("memcpy") || name.startsWith("memset") || name.equals("memmove")) {
            boolean isVolatile = ((Constant) arguments.get(3)).bits() != 0;
            BlockTransfer transfer = new BlockTransfer(function, builder, arguments.get(2), alignment, isVolatile);
            switch (name.substring(0, 6)) {
                case "memcpy" -> transfer.copy(arguments.get(0), arguments.get(1));
                case "memset" -> transfer.fill(arguments.get(0), arguments.get(1));
                default -> transfer.move(arguments.get(0), arguments.get(1));
            }
            return List.of();
        } else if (name.endsWith(OVERFLOW)) {
            return withOverflow(name.charAt(0) == 's', name.substring(1, 4), arguments.get(0), arguments.get(1));
        }
        Value value = name.startsWith(REDUCE)
                ? reduce(name.substring(REDUCE.length()), arguments)
                : single(name, type, arguments);
        return value == null ? null : List.of(value);
    }

    private @Nullable Value single(String name, Type type, List<Value> arguments) {
        Op same = Opcodes.intrinsic(name);
        if (same == Op.MAD && type.element().bits() == 16) {
            return multiplyAddHalves(type, arguments);
        } else if (same != null) {
            return builder.emit(same, type, Detail.NONE, arguments);
        }
        return switch (name) {
            case "abs" -> builder.apply(Op.ABS, arguments.get(0));
            case "ctlz" -> builder.apply(Op.CLZ, arguments.get(0));
            case "cttz" -> builder.apply(Op.CTZ, arguments.get(0));
            case "expect", "expect.with.probability", "canonicalize" -> arguments.get(0);
            case "scmp" -> threeWay(Comparison.SLT, type, arguments.get(0), arguments.get(1));
            case "ucmp" -> threeWay(Comparison.ULT, type, arguments.get(0), arguments.get(1));
            case "is.fpclass" -> isInClasses(arguments.get(0), ((Constant) arguments.get(1)).bits());
            case "round" -> roundHalfAway(arguments.get(0));
            case "sin", "cos", "tan", "exp", "exp2", "exp10", "log", "log2", "log10", "pow" ->
                type.element().bits() < 32 ? null : builder.emit(Op.MATH, type, new Detail.Name(name), arguments);
            default -> null;
        };
    }

    /** The CPU computes halves as floats, so rounding once saves two conversions. */
    private Value multiplyAddHalves(Type type, List<Value> arguments) {
        Value[] floats = new Value[arguments.size()];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = builder.emit(Op.REAL_EXTEND, type.withElement(Type.F32), arguments.get(i));
        }
        return builder.emit(Op.REAL_TRUNCATE, type, builder.apply(Op.MAD, floats));
    }

    private Value threeWay(Comparison less, Type type, Value left, Value right) {
        Value above = builder.resize(builder.compare(less, right, left), type, false);
        return builder.apply(Op.SUB, above, builder.resize(builder.compare(less, left, right), type, false));
    }

    private Value roundHalfAway(Value x) {
        Value whole = builder.apply(Op.ROUND_TO_ZERO, x);
        Value fraction = builder.apply(Op.FABS, builder.apply(Op.FSUB, x, whole));
        Value away = builder.apply(Op.FADD, whole, builder.apply(Op.COPY_SIGN, Constant.real(x.type(), 1), x));
        return builder.select(builder.compare(Comparison.FOGE, fraction, Constant.real(x.type(), 0.5)), away, whole);
    }

    private List<Value> withOverflow(boolean signed, String operation, Value left, Value right) {
        Op op = operation.equals("add") ? Op.ADD : operation.equals("sub") ? Op.SUB : Op.MUL;
        Value wrapped = builder.apply(op, left, right);
        if (op == Op.MUL) {
            Type wide = left.type()
                    .withElement(new Type.Int(2 * left.type().element().bits()));
            Value exact = builder.apply(op, builder.resize(left, wide, signed), builder.resize(right, wide, signed));
            return List.of(wrapped, builder.compare(Comparison.NE, exact, builder.resize(wrapped, wide, signed)));
        }
        Op saturating = op == Op.ADD ? (signed ? Op.SADD_SAT : Op.UADD_SAT) : (signed ? Op.SSUB_SAT : Op.USUB_SAT);
        return List.of(wrapped, builder.compare(Comparison.NE, builder.apply(saturating, left, right), wrapped));
    }

    private @Nullable Value reduce(String name, List<Value> arguments) {
        Op op =
                switch (name) {
                    case "fmin" -> Op.FMIN;
                    case "fmax" -> Op.FMAX;
                    case "smin", "smax", "umin", "umax" -> Opcodes.intrinsic(name);
                    default -> Opcodes.binary(name);
                };
        if (op == null) {
            return null;
        }
        Value vector = arguments.getLast();
        boolean hasStart = arguments.size() == 2;
        Value result = hasStart ? arguments.getFirst() : builder.extract(vector, 0);
        for (int i = hasStart ? 0 : 1; i < vector.type().length(); i++) {
            result = builder.apply(op, result, builder.extract(vector, i));
        }
        return result;
    }

    /** Each of LLVM's ten classes of reals is a range of bit patterns. */
    private Value isInClasses(Value x, long classes) {
        int width = x.type().element().bits();
        long sign = 1L << (width - 1);
        long normal = 1L << (width == 16 ? 10 : width == 32 ? 23 : 52);
        long infinity = sign - normal;
        long quiet = infinity + normal / 2;
        long[] starts = {0, 1, normal, infinity, infinity + 1, quiet, sign};
        // The bit in the mask for each of those ranges.
        int[] positive = {6, 7, 8, 9, 0, 1};
        int[] negative = {5, 4, 3, 2, 0, 1};
        Type type = x.type().withElement(new Type.Int(width));
        Value bits = builder.bitcast(x, type);
        Value magnitude = builder.apply(Op.AND, bits, new Constant(type, sign - 1));
        Value result = Constant.zero(type.withElement(Type.I1));
        for (int i = 0; i < positive.length; i++) {
            boolean ifPositive = (classes & (1L << positive[i])) != 0;
            boolean ifNegative = (classes & (1L << negative[i])) != 0;
            if (ifPositive || ifNegative) {
                Constant start = new Constant(type, ifPositive ? starts[i] : starts[i] + sign);
                Value distance = builder.apply(Op.SUB, ifPositive && ifNegative ? magnitude : bits, start);
                Value inside = builder.compare(Comparison.ULT, distance, new Constant(type, starts[i + 1] - starts[i]));
                result = builder.apply(Op.OR, result, inside);
            }
        }
        return result;
    }
}
