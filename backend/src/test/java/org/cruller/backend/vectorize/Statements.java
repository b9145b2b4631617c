package org.cruller.backend.vectorize;

import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes random statements that each work-item runs by itself, as OpenCL C and as Java. */
final class Statements {
    enum Outcome {
        NEXT,
        BREAK,
        CONTINUE,
        RETURN
    }

    record Statement(String text, Function<WorkItemState, Outcome> effect) {
        static Statement plain(String text, Consumer<WorkItemState> effect) {
            return new Statement(text + "\n", item -> {
                effect.accept(item);
                return Outcome.NEXT;
            });
        }

        Outcome run(WorkItemState item) {
            return effect.apply(item);
        }
    }

    private final SplittableRandom random;
    private final Expressions expressions;
    private int names;

    Statements(SplittableRandom random, Expressions expressions) {
        this.random = random;
        this.expressions = expressions;
    }

    Statement block(int depth, boolean inLoop) {
        List<Statement> parts = Stream.generate(() -> one(depth, inLoop))
                .limit(random.nextInt(1, 4))
                .toList();
        return new Statement(
                parts.stream().map(Statement::text).collect(Collectors.joining("", "{\n", "}\n")), item -> {
                    for (Statement part : parts) {
                        Outcome outcome = part.run(item);
                        if (outcome != Outcome.NEXT) {
                            return outcome;
                        }
                    }
                    return Outcome.NEXT;
                });
    }

    private Statement one(int depth, boolean inLoop) {
        return switch (random.nextInt(depth == 0 ? 7 : 14)) {
            case 0, 1, 2 -> assignment();
            case 3, 4 -> write();
            case 5, 6 -> inLoop || random.nextInt(6) == 0 ? leave(inLoop) : assignment();
            case 7, 8, 9 -> branch(depth - 1, inLoop);
            case 10 -> loopWithTwoEntries(depth - 1);
            default -> loop(depth - 1);
        };
    }

    private Statement assignment() {
        int target = random.nextInt(WorkItemState.VARIABLES);
        Expressions.Expression value = random.nextInt(3) == 0 ? expressions.uniform() : expressions.any(2);
        return random.nextInt(4) == 0
                ? Statement.plain(
                        "v" + target + " = " + value.text() + ";", item -> item.variables[target] = value.of(item))
                : Statement.plain(
                        "v" + target + " += " + value.text() + ";", item -> item.variables[target] += value.of(item));
    }

    private Statement write() {
        Expressions.Expression value = expressions.any(1);
        Expressions.Expression at = random.nextBoolean() ? expressions.any(1) : expressions.uniform();
        return switch (random.nextInt(5)) {
            case 0, 1 ->
                Statement.plain(
                        "own[" + at.text() + " % 8] = " + value.text() + ";",
                        item -> item.own[at.of(item) & 7] = value.of(item));
            case 2 ->
                Statement.plain(
                        "atomic_add(totals + " + at.text() + " % 4, " + value.text() + ");",
                        item -> item.totals[at.of(item) & 3] += value.of(item));
            default ->
                Statement.plain(
                        "out[(4 + " + at.text() + " % 4) * n + i] ^= " + value.text() + ";",
                        item -> item.output[(4 + (at.of(item) & 3)) * item.count + item.index] ^= value.of(item));
        };
    }

    private Statement leave(boolean inLoop) {
        Outcome outcome = !inLoop || random.nextInt(8) == 0
                ? Outcome.RETURN
                : random.nextBoolean() ? Outcome.BREAK : Outcome.CONTINUE;
        Expressions.Expression test = expressions.condition(1);
        String text = "if (" + test.text() + ") " + outcome.name().toLowerCase(Locale.ROOT) + ";\n";
        return new Statement(text, item -> test.of(item) != 0 ? outcome : Outcome.NEXT);
    }

    private Statement branch(int depth, boolean inLoop) {
        Expressions.Expression test = expressions.condition(1);
        Statement yes = block(depth, inLoop);
        Statement no = random.nextBoolean() ? block(depth, inLoop) : Statement.plain(";", _ -> {});
        return new Statement(
                "if (" + test.text() + ") " + yes.text() + "else " + no.text(),
                item -> (test.of(item) != 0 ? yes : no).run(item));
    }

    private Statement loop(int depth) {
        Expressions.Expression rounds = random.nextBoolean() ? expressions.any(1) : expressions.uniform();
        Statement body = block(depth, true);
        String text = "for (uint k = " + rounds.text() + " % 6; k > 0; k--) " + body.text();
        return new Statement(text, item -> {
            Outcome outcome = Outcome.NEXT;
            for (int k = Integer.remainderUnsigned(rounds.of(item), 6);
                    k > 0 && outcome != Outcome.BREAK && outcome != Outcome.RETURN;
                    k--) {
                outcome = body.run(item);
            }
            return outcome == Outcome.RETURN ? outcome : Outcome.NEXT;
        });
    }

    private Statement loopWithTwoEntries(int depth) {
        Expressions.Expression skips = expressions.condition(1);
        Expressions.Expression rounds = expressions.any(1);
        Statement first = block(depth, false);
        Statement second = block(depth, false);
        int name = names++;
        String text =
                "{ uint k%1$d = %2$s %% 4; if (%3$s) goto middle%1$d; top%1$d: %4$s middle%1$d: %5$s if (k%1$d--) goto top%1$d; }\n"
                        .formatted(name, rounds.text(), skips.text(), first.text(), second.text());
        return new Statement(text, item -> {
            int left = rounds.of(item) & 3;
            for (boolean skip = skips.of(item) != 0; left >= 0; left--, skip = false) {
                if ((!skip && first.run(item) == Outcome.RETURN) || second.run(item) == Outcome.RETURN) {
                    return Outcome.RETURN;
                }
            }
            return Outcome.NEXT;
        });
    }
}
