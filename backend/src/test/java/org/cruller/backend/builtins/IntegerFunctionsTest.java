package org.cruller.backend.builtins;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IntegerFunctionsTest {
    private static final int RANDOM_INPUTS = 500;

    private interface Reference {
        BigInteger of(BigInteger x, BigInteger y, BigInteger z);
    }

    @ParameterizedTest
    @EnumSource
    void shouldAgreeWithUnboundedArithmetic(IntegerType type) {
        Map<String, Reference> references = references(type);
        List<BigInteger> inputs = inputs(type);
        int count = inputs.size() / 3;

        long[] results = Kernels.evaluate(
                "long",
                type.typeName() + " x = in[3 * i], y = in[3 * i + 1], z = in[3 * i + 2];",
                List.copyOf(references.keySet()),
                count,
                inputs.stream().mapToLong(BigInteger::longValue).toArray(),
                new long[references.size() * count]);

        int at = 0;
        for (Map.Entry<String, Reference> check : references.entrySet()) {
            for (int i = 0; i < count; i++) {
                List<BigInteger> in = inputs.subList(3 * i, 3 * i + 3);
                assertThat(results[at++])
                        .as("%s of %s", check.getKey(), in)
                        .isEqualTo(check.getValue()
                                .of(in.get(0), in.get(1), in.get(2))
                                .longValue());
            }
        }
    }

    private static Map<String, Reference> references(IntegerType type) {
        int bits = type.bits;
        BigInteger mask = ONE.shiftLeft(bits).subtract(ONE);
        Map<String, Reference> all = new LinkedHashMap<>();
        all.put("abs(x)", (x, _, _) -> x.abs());
        all.put("abs_diff(x, y)", (x, y, _) -> x.subtract(y).abs());
        all.put("add_sat(x, y)", (x, y, _) -> type.saturate(x.add(y)));
        all.put("sub_sat(x, y)", (x, y, _) -> type.saturate(x.subtract(y)));
        all.put("hadd(x, y)", (x, y, _) -> x.add(y).shiftRight(1));
        all.put("rhadd(x, y)", (x, y, _) -> x.add(y).add(ONE).shiftRight(1));
        all.put("min(x, y)", (x, y, _) -> x.min(y));
        all.put("max(x, y)", (x, y, _) -> x.max(y));
        all.put("clamp(x, min(y, z), max(y, z))", (x, y, z) -> x.max(y.min(z)).min(y.max(z)));
        all.put("clz(x)", (x, _, _) -> BigInteger.valueOf(bits - x.and(mask).bitLength()));
        all.put("ctz(x)", (x, _, _) -> BigInteger.valueOf(x.setBit(bits).getLowestSetBit()));
        all.put("popcount(x)", (x, _, _) -> BigInteger.valueOf(x.and(mask).bitCount()));
        all.put("mul_hi(x, y)", (x, y, _) -> x.multiply(y).shiftRight(bits));
        all.put(
                "mad_hi(x, y, z)",
                (x, y, z) -> type.wrap(x.multiply(y).shiftRight(bits).add(z)));
        all.put("mad_sat(x, y, z)", (x, y, z) -> type.saturate(x.multiply(y).add(z)));
        all.put("bitselect(x, y, z)", (x, y, z) -> x.andNot(z).or(y.and(z)));
        all.put("select(x, y, z)", (x, y, z) -> z.signum() == 0 ? x : y);
        all.put("rotate(x, y)", (x, y, _) -> {
            BigInteger shifted = x.and(mask).shiftLeft(y.intValue() & (bits - 1));
            return type.wrap(shifted.or(shifted.shiftRight(bits)));
        });
        if (bits < 64) {
            String unsigned = type.signed ? "u" + type.typeName() : type.typeName();
            all.put(
                    "upsample(x, (" + unsigned + ")y)",
                    (x, y, _) -> x.shiftLeft(bits).or(y.and(mask)));
        }
        if (bits == 32) {
            all.put(
                    "mul24(x >> 8, y >> 8)",
                    (x, y, _) -> type.wrap(x.shiftRight(8).multiply(y.shiftRight(8))));
            all.put(
                    "mad24(x >> 8, y >> 8, z)",
                    (x, y, z) ->
                            type.wrap(x.shiftRight(8).multiply(y.shiftRight(8)).add(z)));
        }
        return all;
    }

    private static List<BigInteger> inputs(IntegerType type) {
        List<BigInteger> inputs = new ArrayList<>();
        for (BigInteger x : type.edges()) {
            for (BigInteger y : type.edges()) {
                type.edges().forEach(z -> inputs.addAll(List.of(x, y, z)));
            }
        }
        Random random = new Random(1);
        for (int i = 0; i < 3 * RANDOM_INPUTS; i++) {
            inputs.add(type.wrap(BigInteger.valueOf(random.nextLong() >> (64 - random.nextInt(1, type.bits + 1)))));
        }
        return inputs;
    }
}
