package org.cruller.backend.builtins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The relational and geometric functions, the shuffles, and how vector overloads are split. */
class VectorFunctionsTest {
    private static final String DECLARATIONS = """
            float one = in[i], zero = one - 1, inf = one / zero, none = zero / zero;
            float4 p = (float4)(1, 2, 3, 4) * one, odd = (float4)(none, -inf, FLT_MIN / 2 * one, -one), whole;
            double4 wide = convert_double4(odd);
            int4 n = convert_int4(p), counts;
            uint4 mask = (uint4)(7, 0, 13, 2) * as_uint(n.x);
            """;

    private static final String CASES = """
            (int4)(isnan(none), isinf(inf), isfinite(inf), signbit(-zero)) -> 1 1 0 1
            (int4)(isnan((double)none), isnormal((half)one), isequal(none, none), isnotequal(none, none)) -> 1 1 0 1
            isnan(odd) -> -1 0 0 0
            isinf(odd) -> 0 -1 0 0
            isfinite(odd) -> 0 0 -1 -1
            isnormal(odd) -> 0 0 0 -1
            isnormal(wide) -> 0 0 -1 -1
            isinf(convert_half4(odd)) -> 0 -1 0 0
            signbit(odd.yzww) -> -1 0 -1 -1
            isequal(odd, -p.xxxx) -> 0 0 0 -1
            isnotequal(odd, -p.xxxx) -> -1 -1 -1 0
            isgreater(odd, -p.xxxx) -> 0 0 -1 0
            isgreaterequal(odd, -p.xxxx) -> 0 0 -1 -1
            isless(wide, wide.wwww) -> 0 -1 0 0
            islessequal(wide, wide.wwww) -> 0 -1 0 -1
            islessgreater(odd, -p.xxxx) -> 0 -1 -1 0
            isordered(odd, p) -> 0 -1 -1 -1
            isunordered(p, odd) -> -1 0 0 0
            (int4)(any(n), any(n - 2), all(n - 4), all(convert_char4(-n))) -> 0 1 0 1
            (int2)(any(n.x), all(-n.x)).xyxy -> 0 1 0 1
            select(p, -p, n - 3) -> -1 -2 3 4
            select(p, -p, as_uint4(n) << 30) -> 1 -2 -3 4
            bitselect(p, -p, (float4)(-zero, zero, -zero, zero)) -> -1 2 -3 4
            isnan((float4)(nan(mask.x), nan((ulong)mask.y), nan(mask.zw))) -> -1 -1 -1 -1
            shuffle(p, mask) -> 4 1 2 3
            shuffle(p.zw, mask) -> 4 3 4 3
            shuffle2(n, -n, mask) -> -4 1 -2 3
            shuffle((float16)(p, 10 * p, 100 * p, -p), mask) -> 40 1 -2 3
            clamp(p, 2.0f, 3.0f) -> 2 2 3 3
            max(n, 3) -> 3 3 3 4
            mix(p, 3 * p, 0.25f) -> 1.5 3 4.5 6
            mad(p, p, -p) -> 0 2 6 12
            step(3.0f, p) -> 0 0 1 1
            smoothstep(1.5f, 3.5f, p) -> 0 0.15625 0.84375 1
            ldexp(p, n.y) -> 4 8 12 16
            pown(p, n) -> 1 4 27 256
            (frexp(p, &counts), counts) -> 1 2 2 3
            (fract(p * 0.75f, &whole), whole) -> 0 1 2 3
            (float4)(sqrt(p.yzw * p.yzw), 0) -> 2 3 4 0
            convert_uchar4_sat_rte(p * 127.25f - 128) -> 0 126 254 255
            upsample(convert_short4(-n), convert_ushort4(n)) -> -65535 -131070 -196605 -262140
            (float4)(dot(p, p), dot(p.xyz, p.yzw), dot(p.xy, p.zw), dot(p.z, p.w)) -> 30 20 11 12
            cross(p, p.wzyx * p.wzyx) -> -19 44 -23 0
            (float4)(cross(p.xyz, p.xyz * 0.5f), 0) -> 0 0 0 0
            (float4)(length(-p.z), length(p.zw), length(p.xyy), length(p.yyyy)) -> 3 5 3 4
            (float4)(distance(p.zw, -p.zw), fast_length(p.zw), fast_distance(p.xyy, -p.xyy), length(p - p)) -> 10 5 6 0
            (float4)(length(p.zw * 0x1p120f) * 0x1p-120f, length(p.zw * 0x1p-140f) / 0x1p-140f, length(odd.yw), length(odd)) -> 5 5 Infinity NaN
            (double4)(length(convert_double2(p.zw) * 0x1p1000) * 0x1p-1000, length(convert_half2(p.zw * 1000)), 0, 0) -> 5 5000 0 0
            (float4)(normalize(p.zw), fast_normalize(p.zw)) -> 0.6 0.8 0.6 0.8
            (float4)(normalize(p.zw * 0x1p120f), normalize(p.zw * 0x1p-145f)) -> 0.6 0.8 0.6 0.8
            (float4)(normalize(p.zw * zero), fast_normalize(p.zw * zero)) -> 0 0 0 0
            (float4)(normalize(odd.ywz), normalize(-p.w)) -> -1 0 0 -1
            (float4)(normalize(p.zw * (float2)(0x1p-60f, 0x1p65f)) * (float2)(0x1p125f, 1), 0, 0) -> 0.75 1 0 0
            fma((half4)(1.5h * (half)p.x), 1 + 0x3p-10h, (half4)(0x1p-24h, -0x1p-24h, 0, -1.5h)) * 512 -> 770.5 770 770 2.25
            normalize(odd) -> NaN NaN NaN NaN
            normalize(convert_double4(p.yyyy)) -> 0.5 0.5 0.5 0.5
            """;

    @TestFactory
    Stream<DynamicTest> shouldGiveTheSpecifiedElements() {
        List<String[]> cases = CASES.lines().map(line -> line.split(" -> ")).toList();
        List<String> elements = new ArrayList<>();
        for (String[] sides : cases) {
            Stream.of("x", "y", "z", "w").forEach(element -> elements.add("(" + sides[0] + ")." + element));
        }

        double[] results =
                Kernels.evaluate("double", DECLARATIONS, elements, 1, new double[] {1}, new double[elements.size()]);

        return IntStream.range(0, cases.size())
                .mapToObj(k -> dynamicTest(
                        cases.get(k)[0],
                        () -> assertThat(Arrays.copyOfRange(results, 4 * k, 4 * k + 4))
                                .as(cases.get(k)[0])
                                .containsExactly(
                                        Stream.of(cases.get(k)[1].split(" "))
                                                .mapToDouble(Double::parseDouble)
                                                .toArray(),
                                        within(2e-7))));
    }
}
