package org.cruller.backend.codegen;

import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A random kernel in which each work-item reads and writes rows, in the patterns that have quick ways of their own. */
final class RowKernel {
    private static final String[] TYPES = {"uchar", "char", "short", "uint", "float", "ulong", "double"};
    private static final int[] WIDTHS = {2, 3, 4, 5, 8, 9, 16, 21, 40, 300};

    final int width;
    private final SplittableRandom random;
    private final String type;

    RowKernel(SplittableRandom random) {
        this.random = random;
        type = TYPES[random.nextInt(TYPES.length)];
        width = WIDTHS[random.nextInt(WIDTHS.length)];
    }

    int elementBytes() {
        return switch (type) {
            case "uchar", "char" -> 1;
            case "short" -> 2;
            case "uint", "float" -> 4;
            default -> 8;
        };
    }

    /** For a multiple of 8 work-items. {@code again} may be the same buffer as {@code out}. */
    String source() {
        String bits = new String[] {"uchar", "ushort", "uint", "ulong"}[Integer.numberOfTrailingZeros(elementBytes())];
        return """
                #define T %s
                #define B %s
                #define W %d
                #define CAT(a, b) a##b
                #define AS(type, x) CAT(as_, type)(x)
                #define TAKE(x) (sum = sum * 31 + AS(B, x))
                #define GIVE(k) AS(T, (B) (sum * 7 + k))
                kernel void run(global const T *in, global T *out, global const T *again, global ulong *sums, int width) {
                int i = get_global_id(0), own = %s, other = %s;
                ulong sum = i;
                %s
                sums[i] = sum;
                }
                """.formatted(
                        type,
                        bits,
                        width,
                        pick("i * W", "i * width", "(i ^ 5) * W"),
                        pick("i * W - 1", "i * width", "(200 - i) * W", "i * i % 97 * 3", "i / 2", "(i ^ width)"),
                        statements(3, 1));
    }

    private String statements(int count, int depth) {
        return Stream.generate(() -> statement(depth)).limit(count).collect(Collectors.joining("\n", "{\n", "\n}"));
    }

    private String statement(int depth) {
        int first = random.nextInt(width);
        int length = new int[] {2, 3, 4, 8, 16}[random.nextInt(5)];
        String source = pick("in[other", "in[other", "in[own", "out[own", "again[own");
        String bound = pick("width", "width", "(i * 7 + 3) % width");
        return switch (random.nextInt(depth > 0 ? 9 : 7)) {
            case 0 -> fields(first, k -> "TAKE(" + source + " + " + k + "]);");
            case 1 -> fields(first, k -> "out[own + " + k + "] = GIVE(" + k + ");");
            case 2 ->
                fields(first, k -> "TAKE(" + source + " + " + k + "]); out[own + " + (k + 1) % width + "] = GIVE(1);");
            case 3 ->
                "{ %s%d v = vload%d(0, in + other); TAKE(v.s0); TAKE(v.s%x); %s }"
                        .formatted(
                                type,
                                length,
                                length,
                                length - 1,
                                length <= width ? "vstore" + length + "(v, 0, out + own);" : "");
            case 4 ->
                "for (int k = 0; k < %s; k += %d) %s TAKE(%s + k]);"
                        .formatted(bound, random.nextInt(1, 3), pick("", "if ((k ^ i) & 2)"), source);
            case 5 ->
                "for (int r = 0; r < width %% 3 + 2; r++) for (int k = r; k < %s; k++) TAKE(%s + k]);"
                        .formatted(bound, source);
            case 6 ->
                "for (int k = 1; k < %s; k++) { TAKE(%s + k - 1]); out[own + k] = GIVE(k); }".formatted(bound, source);
            default -> "if (" + pick("i % 3", "sum & 64", "i < width") + ") " + statements(2, depth - 1);
        };
    }

    private String fields(int first, IntFunction<String> each) {
        return IntStream.range(first, Math.min(width, first + random.nextInt(2, 20)))
                .filter(_ -> random.nextInt(8) > 0)
                .mapToObj(each)
                .collect(Collectors.joining(" "));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
