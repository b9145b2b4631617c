package org.cruller.backend.vectorize;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cruller.backend.abi.Size3;

/** A random kernel with no data race, and what it must compute. */
final class GeneratedKernel {
    /** Code that a whole work-group runs together. Work-items that return leave the list. */
    private record Phase(String text, BiConsumer<List<WorkItemState>, int[]> effect) {}

    static final int SHARED_LENGTH = 256;

    private final SplittableRandom random;
    private final boolean cooperates;
    private final Expressions expressions;
    private final Statements statements;
    private final Phase body;

    GeneratedKernel(SplittableRandom random) {
        this.random = random;
        cooperates = random.nextBoolean();
        expressions = new Expressions(random, cooperates || random.nextBoolean());
        statements = new Statements(random, expressions);
        body = sequence(cooperates ? 2 : 0);
    }

    String source() {
        String sharing = """
                local uint shared[256];
                for (uint k = l; k < 256; k += get_local_size(0) * get_local_size(1)) shared[k] = k;
                barrier(CLK_LOCAL_MEM_FENCE);
                """;
        return """
                kernel void run(global const uint *in, global uint *out, global uint *totals, uint argument) {
                uint x = get_global_id(0), y = get_global_id(1), i = y * get_global_size(0) + x;
                uint l = get_local_id(1) * get_local_size(0) + get_local_id(0);
                uint n = get_global_size(0) * get_global_size(1), v0 = x, v1 = 0, v2 = argument, v3 = i, own[8] = {0};
                %s%s
                vstore4((uint4) (v0, v1, v2, v3), i, out);
                }
                """.formatted(cooperates ? sharing : "", body.text());
    }

    void evaluate(Size3 global, Size3 local, int[] input, int[] output, int[] totals, int argument) {
        for (int top = 0; top < global.y(); top += (int) local.y()) {
            for (int left = 0; left < global.x(); left += (int) local.x()) {
                List<WorkItemState> items = new ArrayList<>();
                for (int k = 0; k < local.volume(); k++) {
                    WorkItemState item = new WorkItemState(
                            input,
                            output,
                            totals,
                            argument,
                            global,
                            local,
                            left + k % (int) local.x(),
                            top + k / (int) local.x());
                    System.arraycopy(new int[] {item.x, 0, argument, item.index}, 0, item.variables, 0, 4);
                    items.add(item);
                }
                body.effect().accept(items, IntStream.range(0, SHARED_LENGTH).toArray());
                items.forEach(item -> System.arraycopy(item.variables, 0, output, 4 * item.index, 4));
            }
        }
    }

    private Phase sequence(int depth) {
        List<Phase> parts =
                Stream.generate(() -> phase(depth)).limit(random.nextInt(2, 4)).toList();
        return new Phase(
                parts.stream().map(Phase::text).collect(Collectors.joining("", "{\n", "}\n")),
                (items, shared) -> parts.forEach(part -> part.effect().accept(items, shared)));
    }

    private Phase phase(int depth) {
        int kind = cooperates ? random.nextInt(depth == 0 ? 2 : 3) : 0;
        if (kind == 0) {
            Statements.Statement alone = statements.block(cooperates ? 1 : 2, false);
            return new Phase(
                    alone.text(), (items, _) -> items.removeIf(item -> alone.run(item) == Statements.Outcome.RETURN));
        }
        if (kind == 1) {
            return exchange();
        }
        Expressions.Expression rounds = expressions.uniform();
        Phase inner = sequence(depth - 1);
        int most = random.nextInt(2, 4);
        return new Phase(
                "for (uint r = (" + rounds.text() + " + argument) % " + most + "; r > 0; r--) " + inner.text(),
                (items, shared) -> {
                    int count = items.isEmpty()
                            ? 0
                            : Integer.remainderUnsigned(rounds.of(items.getFirst()) + items.getFirst().argument, most);
                    IntStream.range(0, count).forEach(_ -> inner.effect().accept(items, shared));
                });
    }

    private Phase exchange() {
        Expressions.Expression writes = expressions.condition(1);
        Expressions.Expression value = expressions.any(1);
        Expressions.Expression from = expressions.index(random.nextInt(3));
        int target = random.nextInt(WorkItemState.VARIABLES);
        int flip = random.nextBoolean() ? 0 : random.nextInt(SHARED_LENGTH);
        String text = """
                if (%s) shared[l ^ (%d & argument)] = %s;
                barrier(CLK_LOCAL_MEM_FENCE);
                if (%s < 256) v%d += shared[%s];
                barrier(CLK_LOCAL_MEM_FENCE);
                """.formatted(writes.text(), flip, value.text(), from.text(), target, from.text());
        return new Phase(text, (items, shared) -> {
            items.stream()
                    .filter(item -> writes.of(item) != 0)
                    .forEach(item -> shared[item.localIndex ^ (flip & item.argument)] = value.of(item));
            items.stream()
                    .filter(item -> from.of(item) >>> 8 == 0)
                    .forEach(item -> item.variables[target] += shared[from.of(item)]);
        });
    }
}
