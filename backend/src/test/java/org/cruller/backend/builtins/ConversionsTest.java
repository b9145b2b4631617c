package org.cruller.backend.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every conversion between two scalar types, in every rounding mode, against decimal arithmetic. */
class ConversionsTest {
    private static final List<String> MODES = List.of("", "_rte", "_rtz", "_rtp", "_rtn");

    /** A BigInteger or a Double gives the result's bits, or null where OpenCL C does not define them. */
    private final Map<String, Function<Number, Long>> references = new LinkedHashMap<>();

    @ParameterizedTest
    @EnumSource
    void shouldConvertIntegers(IntegerType source) {
        List<BigInteger> inputs = new ArrayList<>();
        Random random = new Random(1);
        for (int bit = 0; bit <= source.bits; bit++) {
            for (long step : new long[] {
                -2,
                -1,
                0,
                1,
                3,
                random.nextLong() >> (64 - bit),
                1L << Math.max(0, bit - 24),
                3L << Math.max(0, bit - 53)
            }) {
                BigInteger value = BigInteger.ONE.shiftLeft(bit).add(BigInteger.valueOf(step));
                inputs.addAll(List.of(source.wrap(value), source.wrap(value.negate())));
            }
        }
        addConversions();
        verify(
                source.typeName() + " x = in[i];",
                inputs,
                inputs.stream().mapToLong(BigInteger::longValue).toArray());
    }

    @ParameterizedTest
    @EnumSource
    void shouldConvertReals(Precision source) {
        List<Double> magnitudes = new ArrayList<>(
                List.of(0.0, 1.5, 2.5, 65504.0, 65520.0, source.greatest(), Double.POSITIVE_INFINITY, Double.NaN));
        Random random = new Random(1);
        for (int exponent = -152;
                exponent <= 129;
                exponent += Math.abs(exponent) > 66 && Math.abs(exponent) < 124 ? 9 : 1) {
            double power = Math.scalb(1.0, exponent);
            // Next to the ties of a half and of a float, rounding twice shows.
            Stream.of(power, power - 0.5, power * (1 + 0x1p-11), power * (1 + 0x1p-24), power * random.nextDouble(1, 2))
                    .map(source::round)
                    .forEach(x -> magnitudes.addAll(List.of(source.nextDown(x), x, source.nextUp(x))));
        }
        List<Double> inputs = magnitudes.stream()
                .map(source::round)
                .flatMap(x -> Stream.of(x, -x))
                .distinct()
                .toList();
        addConversions();
        if (source != Precision.HALF) {
            for (String mode : MODES) {
                references.put(
                        "(vstore_half%s(x, 0, (half *)&stored), as_long((double)vload_half(0, (half *)&stored)))"
                                .formatted(mode),
                        x -> toReal(x, Precision.HALF, mode));
            }
        }
        verify(
                "ushort stored; " + source.typeName() + " x = as_double(in[i]);",
                inputs,
                inputs.stream().mapToLong(Double::doubleToLongBits).toArray());
    }

    private void addConversions() {
        for (String mode : MODES) {
            for (IntegerType target : IntegerType.values()) {
                references.put("convert_" + target.typeName() + mode + "(x)", x -> toInteger(x, target, mode, false));
                references.put(
                        "convert_" + target.typeName() + "_sat" + mode + "(x)", x -> toInteger(x, target, mode, true));
            }
            for (Precision target : Precision.values()) {
                references.put(
                        "as_long((double)convert_" + target.typeName() + mode + "(x))", x -> toReal(x, target, mode));
            }
        }
    }

    private void verify(String declarations, List<? extends Number> inputs, long[] bits) {
        long[] results = Kernels.evaluate(
                "long",
                declarations,
                List.copyOf(references.keySet()),
                bits.length,
                bits,
                new long[references.size() * bits.length]);

        int at = 0;
        for (Map.Entry<String, Function<Number, Long>> check : references.entrySet()) {
            for (Number input : inputs) {
                Long expected = check.getValue().apply(input);
                long result = results[at++];
                if (expected != null) {
                    boolean isNan = check.getKey().contains("as_long") && Double.isNaN(Double.longBitsToDouble(result));
                    assertThat(isNan ? Double.doubleToLongBits(Double.NaN) : result)
                            .as("%s of %s", check.getKey(), input)
                            .isEqualTo(expected);
                }
            }
        }
    }

    private static Long toInteger(Number x, IntegerType target, String mode, boolean saturate) {
        if (x instanceof BigInteger whole) {
            return (saturate ? target.saturate(whole) : target.wrap(whole)).longValue();
        }
        double real = x.doubleValue();
        BigInteger whole = new BigDecimal(Double.isNaN(real) ? 0 : Math.clamp(real, -0x1p70, 0x1p70))
                .setScale(0, rounding(mode, RoundingMode.DOWN))
                .toBigInteger();
        boolean defined =
                saturate || (!Double.isNaN(real) && target.saturate(whole).equals(whole));
        return defined ? target.saturate(whole).longValue() : null;
    }

    private static Long toReal(Number x, Precision target, String mode) {
        double near = x.doubleValue();
        if (!Double.isFinite(near)) {
            return Double.doubleToLongBits(near);
        }
        BigDecimal exact = x instanceof BigInteger whole ? new BigDecimal(whole) : new BigDecimal(near);
        boolean roundedUp = new BigDecimal(near).abs().compareTo(exact.abs()) > 0;
        double ulp = target.ulp(roundedUp ? Math.nextDown(Math.abs(near)) : near);
        RoundingMode rounding = rounding(mode, RoundingMode.HALF_EVEN);
        double size = Math.abs(exact.divide(new BigDecimal(ulp), 0, rounding).doubleValue() * ulp);
        boolean inward =
                rounding == RoundingMode.DOWN || rounding == (near > 0 ? RoundingMode.FLOOR : RoundingMode.CEILING);
        return Double.doubleToLongBits(
                Math.copySign(inward ? Math.min(size, target.greatest()) : target.round(size), near));
    }

    private static RoundingMode rounding(String mode, RoundingMode usual) {
        return switch (mode) {
            case "_rte" -> RoundingMode.HALF_EVEN;
            case "_rtz" -> RoundingMode.DOWN;
            case "_rtp" -> RoundingMode.CEILING;
            case "_rtn" -> RoundingMode.FLOOR;
            default -> usual;
        };
    }
}
