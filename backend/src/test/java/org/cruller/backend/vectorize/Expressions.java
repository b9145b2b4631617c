package org.cruller.backend.vectorize;

import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import java.util.function.ToIntFunction;

/** Makes random uint expressions, each as OpenCL C and as Java. Many are indices that are nearly affine. */
final class Expressions {
    record Expression(String text, ToIntFunction<WorkItemState> value) {
        int of(WorkItemState item) {
            return value.applyAsInt(item);
        }
    }

    private static final int[] CONSTANTS = {
        1, 2, 3, 4, 5, 7, 15, 16, 31, 63, 64, 100, 250, 255, 65530, -1, -3, -20, 0x7ffffff0, 0x80000008
    };

    private final SplittableRandom random;
    private final boolean seesGroups;

    Expressions(SplittableRandom random, boolean seesGroups) {
        this.random = random;
        this.seesGroups = seesGroups;
    }

    Expression any(int depth) {
        if (depth == 0) {
            int variable = random.nextInt(WorkItemState.VARIABLES);
            return random.nextInt(3) == 0 ? id() : new Expression("v" + variable, item -> item.variables[variable]);
        }
        return switch (random.nextInt(9)) {
            case 0, 1, 2 -> read(random.nextInt(4) == 0 ? any(depth - 1) : index(random.nextInt(4)));
            case 3 -> {
                Expression at = random.nextBoolean() ? any(depth - 1) : uniform();
                yield new Expression("own[" + at.text() + " % 8]", item -> item.own[at.of(item) & 7]);
            }
            case 4 -> index(depth);
            case 5 -> choose(condition(depth - 1), any(depth - 1), any(depth - 1));
            default -> combine(any(depth - 1), random.nextBoolean() ? any(depth - 1) : uniform());
        };
    }

    /** 1 or 0. */
    Expression condition(int depth) {
        Expression left = random.nextBoolean() ? any(depth) : random.nextInt(4) == 0 ? uniform() : index(depth);
        Expression right = random.nextInt(3) == 0 ? any(depth) : uniform();
        return switch (random.nextInt(5)) {
            case 0 -> binary("(%s < %s)", left, right, (a, b) -> Integer.compareUnsigned(a, b) < 0 ? 1 : 0);
            case 1 -> binary("((int) %s >= (int) %s)", left, right, (a, b) -> a >= b ? 1 : 0);
            case 2 -> binary("(%s != %s)", left, right, (a, b) -> a != b ? 1 : 0);
            default -> binary("(((%s ^ %s) & 2) != 0)", left, right, (a, b) -> (a ^ b) >> 1 & 1);
        };
    }

    /** The same for a whole work-group. */
    Expression uniform() {
        int constant = CONSTANTS[random.nextInt(CONSTANTS.length)];
        return switch (random.nextInt(6)) {
            case 0 -> new Expression("argument", item -> item.argument);
            case 1 -> seesGroups ? new Expression("(uint) get_group_id(0)", item -> item.groupX) : uniform();
            default -> new Expression(Integer.toUnsignedString(constant) + "u", _ -> constant);
        };
    }

    Expression index(int depth) {
        if (depth == 0) {
            return id();
        }
        Expression inner = index(depth - 1);
        int factor = new int[] {-1, 2, 3, 4, 8, 33}[random.nextInt(6)];
        return switch (random.nextInt(6)) {
            case 0 -> new Expression("(" + inner.text() + " * " + factor + "u)", item -> inner.of(item) * factor);
            case 1 -> binary("(%s + %s)", inner, random.nextBoolean() ? uniform() : any(0), Integer::sum);
            case 2 ->
                choose(
                        binary("(%s < %s)", inner, uniform(), (a, b) -> Integer.compareUnsigned(a, b) < 0 ? 1 : 0),
                        inner,
                        uniform());
            default -> combine(inner, uniform());
        };
    }

    private Expression id() {
        return switch (random.nextInt(5)) {
            case 0 -> new Expression("y", item -> item.y);
            case 1 -> seesGroups ? new Expression("l", item -> item.localIndex) : id();
            case 2 -> new Expression("i", item -> item.index);
            default -> new Expression("x", item -> item.x);
        };
    }

    private Expression read(Expression at) {
        String index = at.text();
        return switch (random.nextInt(6)) {
            case 0 -> new Expression("in[" + index + "]", item -> item.read(Integer.toUnsignedLong(at.of(item))));
            case 1 ->
                new Expression(
                        "(uint) ((global const uchar *) in)[(int) " + index + "]", item -> item.readByte(at.of(item)));
            case 2 ->
                new Expression(
                        "(in + argument)[(int) " + index + "]", item -> item.read((long) item.argument + at.of(item)));
            case 3 ->
                new Expression("(in + 5)[" + index + "]", item -> item.read(5 + Integer.toUnsignedLong(at.of(item))));
            default -> new Expression("in[(int) " + index + "]", item -> item.read(at.of(item)));
        };
    }

    private static Expression choose(Expression test, Expression yes, Expression no) {
        return new Expression(
                "(" + test.text() + " ? " + yes.text() + " : " + no.text() + ")",
                item -> test.of(item) != 0 ? yes.of(item) : no.of(item));
    }

    private Expression combine(Expression left, Expression right) {
        return switch (random.nextInt(18)) {
            case 0 -> binary("(%s - %s)", left, right, (a, b) -> a - b);
            case 1 -> binary("(%s * %s)", left, right, (a, b) -> a * b);
            case 2 -> binary("(%s & %s)", left, right, (a, b) -> a & b);
            case 3 -> binary("(%s ^ %s)", left, right, (a, b) -> a ^ b);
            case 4 -> binary("(%s >> %s)", left, right, (a, b) -> a >>> b);
            case 5 -> binary("(uint) ((int) %s >> %s)", left, right, (a, b) -> a >> b);
            case 6 -> binary("min(%s, %s)", left, right, (a, b) -> Integer.compareUnsigned(a, b) < 0 ? a : b);
            case 7 -> binary("(uint) max((int) %s, (int) %s)", left, right, Math::max);
            case 8 ->
                binary("(%s %% (%s %% 512 + 1))", left, right, (a, b) -> Integer.remainderUnsigned(a, (b & 511) + 1));
            case 9 -> binary("(%s / (%s %% 512 + 1))", left, right, (a, b) -> Integer.divideUnsigned(a, (b & 511) + 1));
            case 10 -> binary("(uint) ((int) %s %% (int) (%s %% 512 + 1))", left, right, (a, b) -> a % ((b & 511) + 1));
            case 11 -> binary("(uint) (uchar) (%s + %s)", left, right, (a, b) -> (a + b) & 255);
            case 12 -> binary("(uint) (short) (%s + %s)", left, right, (a, b) -> (short) (a + b));
            case 13 ->
                binary("(uint) ((long) (int) %s * (int) %s >> 7)", left, right, (a, b) -> (int) (((long) a * b) >> 7));
            default -> binary("(%s + %s)", left, right, Integer::sum);
        };
    }

    private static Expression binary(String form, Expression left, Expression right, IntBinaryOperator operator) {
        return new Expression(
                form.formatted(left.text(), right.text()), item -> operator.applyAsInt(left.of(item), right.of(item)));
    }
}
