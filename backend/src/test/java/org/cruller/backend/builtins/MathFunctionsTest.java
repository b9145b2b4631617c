package org.cruller.backend.builtins;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.copySign;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cruller.backend.builtins.MathReferences.exponent;
import static org.cruller.backend.builtins.MathReferences.fmax;
import static org.cruller.backend.builtins.MathReferences.fmin;
import static org.cruller.backend.builtins.MathReferences.isOrdinary;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.TestFactory;

/** Holds the math and common functions to OpenCL C's error bounds, on special values and random ones. */
class MathFunctionsTest {
    private static final int RANDOM_INPUTS = Integer.getInteger("cruller.test.mathInputs", 3000);

    /** Halves are computed as floats and rounded. */
    private static final double HALF_BOUND = 1;

    private static final double HALF_PREFIX_BOUND = 8192;

    private record Input(double x, double y, double z, int n) {}

    private interface Reference {
        double of(double x, double y, double z, int n);
    }

    private record Check(String expression, double ulps, Reference reference) {}

    @TestFactory
    Stream<DynamicContainer> shouldStayWithinTheErrorBounds() {
        return Stream.of(Precision.values()).map(precision -> {
            List<Check> checks = new ArrayList<>(exactChecks(precision));
            checks.addAll(approximateChecks(precision));
            return tests(Kernels.Build.USUAL, precision, checks);
        });
    }

    @TestFactory
    Stream<DynamicContainer> shouldStayWithinThemWhereMadRoundsTwice() {
        return Stream.of(Precision.FLOAT, Precision.DOUBLE)
                .map(precision -> tests(Kernels.Build.WITHOUT_FMA, precision, approximateChecks(precision)));
    }

    private static DynamicContainer tests(Kernels.Build build, Precision precision, List<Check> checks) {
        List<Input> inputs = inputs(precision);
        double[] results = run(build, precision, checks, inputs);
        return dynamicContainer(
                precision.typeName(),
                IntStream.range(0, checks.size())
                        .mapToObj(k -> dynamicTest(
                                checks.get(k).expression(),
                                () -> verify(precision, checks.get(k), inputs, results, k * inputs.size()))));
    }

    private static List<Check> exactChecks(Precision p) {
        return List.of(
                unary("fabs", 0, Math::abs),
                unary("floor", 0, Math::floor),
                unary("ceil", 0, Math::ceil),
                unary("rint", 0, Math::rint),
                unary("trunc", 0, MathReferences::trunc),
                unary("round", 0, MathReferences::round),
                unary("sqrt", 0, Math::sqrt),
                unary("sign", 0, x -> Double.isNaN(x) ? 0 : Math.signum(x)),
                unary("logb", 0, x -> isOrdinary(x) ? exponent(x) : x == 0 ? Double.NEGATIVE_INFINITY : abs(x)),
                unary("ilogb", 0, x -> isOrdinary(x) ? exponent(x) : x == 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE),
                new Check("copysign(x, y)", 0, (x, y, _, _) -> copySign(x, y)),
                // Either zero may come of two, and adding one hides which.
                new Check("fmin(x, y) + 0", 0, (x, y, _, _) -> fmin(x, y) + 0),
                new Check("fmax(x, y) + 0", 0, (x, y, _, _) -> fmax(x, y) + 0),
                new Check("clamp(x, y, z) + 0", 0, (x, y, z, _) -> fmin(fmax(x, y), z) + 0),
                new Check(
                        "maxmag(x, y) + 0",
                        0,
                        (x, y, _, _) -> (abs(x) > abs(y) ? x : abs(y) > abs(x) ? y : fmax(x, y)) + 0),
                new Check(
                        "minmag(x, y) + 0",
                        0,
                        (x, y, _, _) -> (abs(x) < abs(y) ? x : abs(y) < abs(x) ? y : fmin(x, y)) + 0),
                new Check("min(x, y)", 0, (x, y, _, _) -> y < x ? y : x),
                new Check("max(x, y)", 0, (x, y, _, _) -> x < y ? y : x),
                new Check("step(x, y)", 0, (x, y, _, _) -> y < x ? 0 : 1),
                new Check("fdim(x, y)", 0, (x, y, _, _) -> x <= y ? 0 : x - y),
                new Check(
                        "fma(x, y, z)",
                        0,
                        (x, y, z, _) ->
                                p == Precision.FLOAT ? Math.fma((float) x, (float) y, (float) z) : Math.fma(x, y, z)),
                new Check("fmod(x, y)", 0, (x, y, _, _) -> x % y),
                new Check("remainder(x, y)", 0, (x, y, _, _) -> Math.IEEEremainder(x, y)),
                new Check("remquo(x, y, &count)", 0, (x, y, _, _) -> Math.IEEEremainder(x, y)),
                new Check("(remquo(x, y, &count), count)", 0, (x, y, _, _) -> MathReferences.quotientBits(x, y)),
                new Check("ldexp(x, n)", 0, (x, _, _, n) -> MathReferences.ldexp(x, n)),
                new Check("frexp(x, &count)", 0, (x, _, _, _) -> isOrdinary(x) ? Math.scalb(x, -exponent(x) - 1) : x),
                new Check("(frexp(x, &count), count)", 0, (x, _, _, _) -> isOrdinary(x) ? exponent(x) + 1 : 0),
                new Check("fract(x, &whole)", 0, (x, _, _, _) -> MathReferences.fract(x, p)),
                new Check("(fract(x, &whole), whole)", 0, (x, _, _, _) -> Math.floor(x)),
                new Check("modf(x, &whole)", 0, (x, _, _, _) -> Double.isInfinite(x) ? copySign(0, x) : x % 1),
                new Check("(modf(x, &whole), whole)", 0, (x, _, _, _) -> MathReferences.trunc(x)),
                new Check(
                        "(lgamma_r(x, &count), count)",
                        0,
                        (x, _, _, _) ->
                                x > 0 ? 1 : !(x < 0) || x == Math.floor(x) ? 0 : Math.floor(x) % 2 == 0 ? 1 : -1),
                new Check("nextafter(x, y)", 0, (x, y, _, _) -> MathReferences.nextafter(x, y, p)));
    }

    private static List<Check> approximateChecks(Precision p) {
        List<Check> checks = new ArrayList<>();
        Map<Integer, String> inLibm = Map.of(
                2, "log1p",
                3, "exp exp2 exp10 expm1 log log2 log10",
                4, "acos acosh asin asinh cos cosh sin sinh",
                5, "atan atanh tan tanh",
                16, "erf erfc tgamma");
        new TreeMap<>(inLibm)
                .forEach((ulps, names) -> Stream.of(names.split(" "))
                        .forEach(name -> checks.add(unary(name, ulps, Libm.function(name)))));
        DoubleUnaryOperator lgamma = Libm.function("lgamma");
        checks.addAll(List.of(
                unary("cbrt", 2, StrictMath::cbrt),
                unary("rsqrt", 2, x -> 1 / Math.sqrt(x)),
                unary("degrees", 2, Math::toDegrees),
                unary("radians", 2, Math::toRadians),
                unary("acospi", 5, x -> StrictMath.acos(x) / PI),
                unary("asinpi", 5, x -> StrictMath.asin(x) / PI),
                unary("atanpi", 5, x -> StrictMath.atan(x) / PI),
                unary("sinpi", 4, MathReferences::sinpi),
                unary("cospi", 4, MathReferences::cospi),
                unary("tanpi", 6, x -> MathReferences.sinpi(x) / MathReferences.cospi(x)),
                // OpenCL C sets no bound for lgamma, which cancels to zero at many negative numbers.
                new Check("lgamma(fabs(x))", 16, (x, _, _, _) -> lgamma.applyAsDouble(abs(x))),
                new Check("fabs(lgamma(x)) + 8", 16, (x, _, _, _) -> abs(lgamma.applyAsDouble(x)) + 8),
                new Check("sincos(x, &whole)", 4, (x, _, _, _) -> StrictMath.sin(x)),
                new Check("(sincos(x, &whole), whole)", 4, (x, _, _, _) -> StrictMath.cos(x)),
                new Check("atan2(x, y)", 6, (x, y, _, _) -> StrictMath.atan2(x, y)),
                new Check("atan2pi(x, y)", 6, (x, y, _, _) -> StrictMath.atan2(x, y) / PI),
                new Check("hypot(x, y)", 4, (x, y, _, _) -> StrictMath.hypot(x, y)),
                new Check("pow(x, y)", 16, (x, y, _, _) -> MathReferences.pow(x, y)),
                new Check("pow(x, (real)2)", 0, (x, _, _, _) -> x * x),
                new Check("pown(x, 15)", 16, (x, _, _, _) -> MathReferences.pow(x, 15)),
                new Check("pown(x, n)", 16, (x, _, _, n) -> MathReferences.pow(x, n)),
                new Check("powr(x, y)", 16, (x, y, _, _) -> MathReferences.powr(x, y)),
                new Check("rootn(x, n)", 16, (x, _, _, n) -> MathReferences.rootn(x, n))));
        if (p == Precision.FLOAT) {
            for (String prefix : List.of("half_", "native_")) {
                for (String name : List.of("log", "log2", "log10", "sqrt", "tan")) {
                    checks.add(unary(prefix + name, HALF_PREFIX_BOUND, Libm.function(name)));
                }
                checks.add(unary(prefix + "recip", HALF_PREFIX_BOUND, x -> 1 / x));
                checks.add(new Check(prefix + "divide(x, y)", HALF_PREFIX_BOUND, (x, y, _, _) -> x / y));
                checks.add(new Check(
                        prefix + "rsqrt(fabs(x) + FLT_MIN)",
                        HALF_PREFIX_BOUND,
                        (x, _, _, _) -> 1 / Math.sqrt(abs(x) + Float.MIN_NORMAL)));
            }
            checks.add(unary("half_sin", HALF_PREFIX_BOUND, StrictMath::sin));
            checks.add(unary("half_cos", HALF_PREFIX_BOUND, StrictMath::cos));
            checks.add(new Check("half_powr(x, y)", HALF_PREFIX_BOUND, (x, y, _, _) -> MathReferences.powr(x, y)));
        }
        return checks;
    }

    private static Check unary(String name, double ulps, DoubleUnaryOperator reference) {
        return new Check(name + "(x)", ulps, (x, _, _, _) -> reference.applyAsDouble(x));
    }

    private static List<Input> inputs(Precision p) {
        List<Double> special = new ArrayList<>(List.of(Double.NaN));
        for (double magnitude : new double[] {
            0,
            p.ulp(0),
            p.nextDown(p.leastNormal()),
            p.leastNormal(),
            0.25,
            p.nextDown(0.5),
            0.5,
            p.nextDown(1),
            1,
            p.nextUp(1),
            1.5,
            2,
            2.5,
            3,
            12,
            p.round(PI),
            1 / p.ulp(1) - 0.5,
            1 / p.ulp(1) + 1,
            p.round(Math.log(p.greatest())),
            p.round(Math.log(p.ulp(0))),
            p.greatest(),
            Double.POSITIVE_INFINITY
        }) {
            special.addAll(List.of(magnitude, -magnitude));
        }
        int[] counts = {
            0, 1, -1, 2, -2, 3, -3, 7, 40, -141, 1030, -1070, 16_777_217, Integer.MAX_VALUE, Integer.MIN_VALUE
        };
        Random random = new Random(1);
        List<Input> inputs = new ArrayList<>();
        for (double x : special) {
            for (double y : special) {
                inputs.add(new Input(
                        x, y, special.get(random.nextInt(special.size())), counts[inputs.size() % counts.length]));
            }
        }
        for (int i = 0; i < RANDOM_INPUTS; i++) {
            inputs.add(new Input(
                    randomReal(p, random), randomReal(p, random), randomReal(p, random), random.nextInt(-30, 31)));
        }
        return inputs;
    }

    private static double randomReal(Precision p, Random random) {
        int exponent = random.nextInt(4) == 0
                ? random.nextInt(-p.maxExponent - p.fractionBits, p.maxExponent + 2)
                : random.nextInt(-3, 11);
        return p.round(Math.scalb(random.nextDouble(0.5, 1), exponent) * (random.nextInt(3) == 0 ? -1 : 1));
    }

    private static double[] run(Kernels.Build build, Precision p, List<Check> checks, List<Input> inputs) {
        return Kernels.evaluate(
                build,
                "double",
                """
                typedef %s real;
                real x = in[4 * i], y = in[4 * i + 1], z = in[4 * i + 2], whole;
                int n = in[4 * i + 3], count;
                """.formatted(p.typeName()),
                checks.stream().map(Check::expression).toList(),
                inputs.size(),
                inputs.stream()
                        .flatMapToDouble(in -> DoubleStream.of(in.x(), in.y(), in.z(), in.n()))
                        .toArray(),
                new double[checks.size() * inputs.size()]);
    }

    private static void verify(Precision p, Check check, List<Input> inputs, double[] results, int first) {
        double bound = p == Precision.HALF ? Math.min(check.ulps(), HALF_BOUND) : check.ulps();
        List<String> wrong = new ArrayList<>();
        for (int i = 0; i < inputs.size() && wrong.size() < 5; i++) {
            Input in = inputs.get(i);
            double exact = check.reference().of(in.x(), in.y(), in.z(), in.n());
            double result = results[first + i];
            double error = Double.compare(result, exact) == 0 ? 0 : p.error(result, exact);
            if (!(error <= bound)) {
                wrong.add(in + " gave " + result + " for " + exact + ": " + error + " ulp");
            }
        }
        assertThat(wrong).as("%s on %s", check.expression(), p.typeName()).isEmpty();
    }
}
