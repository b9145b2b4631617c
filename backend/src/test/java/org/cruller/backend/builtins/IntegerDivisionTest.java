package org.cruller.backend.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Vectors divide in a way of their own for each width, range of dividend and kind of divisor. */
class IntegerDivisionTest {
    /** A group's work-items have one divisor, which is uniform where it is read through the group's id. */
    private static final int GROUP = 64;

    private static final int RANDOM_DIVISORS = 60;
    private static final long[] CONSTANTS = {7, 16, -3, 1_000_003, 5_000_000_011L, 0x9e3779b97f4a7c15L};

    private record Term(String text, BinaryOperator<BigInteger> value) {}

    @ParameterizedTest
    @EnumSource
    void shouldAgreeWithUnboundedArithmetic(IntegerType type) {
        List<Term> checks = checks(type);
        List<BigInteger> inputs = inputs(type);
        int count = inputs.size() / 2;

        // The variables are vectors, which C does not widen to int.
        long[] results = Kernels.evaluate(
                "long",
                "typedef %1$s T; %1$s2 x = (T)in[2 * i], y = (T)in[2 * i + 1], shared = (T)in[%2$d * get_group_id(0) + 1];"
                        .formatted(type.typeName(), 2 * GROUP),
                checks.stream().map(check -> "(" + check.text() + ").x").toList(),
                count,
                inputs.stream().mapToLong(BigInteger::longValue).toArray(),
                new long[checks.size() * count]);

        for (int at = 0; at < results.length; at++) {
            Term check = checks.get(at / count);
            BigInteger x = inputs.get(2 * (at % count));
            BigInteger y = inputs.get(2 * (at % count) + 1);
            // A division by zero may give anything, as long as it does not trap.
            if (y.signum() != 0) {
                assertThat(results[at])
                        .as("%s of %d and %d", check.text(), x, y)
                        .isEqualTo(type.wrap(check.value().apply(x, y)).longValue());
            }
        }
    }

    private static List<Term> checks(IntegerType type) {
        List<Term> divisors = new ArrayList<>(List.of(new Term("y", (_, y) -> y), new Term("shared", (_, y) -> y)));
        for (long constant : CONSTANTS) {
            divisors.add(new Term("(T)" + constant + "L", (_, _) -> type.wrap(BigInteger.valueOf(constant))));
        }
        int shift = type.bits / 2 + 1;
        List<Term> checks = new ArrayList<>();
        for (Term top : List.of(
                new Term("x", (x, _) -> x), new Term("(x >> (T)" + shift + ")", (x, _) -> x.shiftRight(shift)))) {
            for (Term bottom : divisors) {
                checks.add(divided(top, " / ", bottom, BigInteger::divide));
                checks.add(divided(top, " % ", bottom, BigInteger::remainder));
            }
        }
        return checks;
    }

    private static Term divided(Term top, String sign, Term bottom, BinaryOperator<BigInteger> operation) {
        return new Term(
                top.text() + sign + bottom.text(),
                (x, y) ->
                        operation.apply(top.value().apply(x, y), bottom.value().apply(x, y)));
    }

    /** Pairs of dividend and divisor. An estimate goes wrong at the divisor's multiples, so most dividends lie there. */
    private static List<BigInteger> inputs(IntegerType type) {
        Random random = new Random(1);
        List<BigInteger> edges = type.edges();
        List<BigInteger> divisors = new ArrayList<>(edges);
        for (int i = 0; i < RANDOM_DIVISORS; i++) {
            divisors.add(i < CONSTANTS.length ? type.wrap(BigInteger.valueOf(CONSTANTS[i])) : any(type, random));
        }
        List<BigInteger> inputs = new ArrayList<>();
        for (BigInteger divisor : divisors) {
            for (int i = 0; i < GROUP; i++) {
                BigInteger near = any(type, random);
                BigInteger multiple = divisor.signum() == 0 ? near : near.subtract(near.remainder(divisor));
                inputs.add(i < edges.size() ? edges.get(i) : type.wrap(multiple.add(BigInteger.valueOf(i % 3 - 1))));
                inputs.add(divisor);
            }
        }
        return inputs;
    }

    private static BigInteger any(IntegerType type, Random random) {
        return type.wrap(BigInteger.valueOf(random.nextLong() >> (64 - random.nextInt(1, type.bits + 1))));
    }
}
