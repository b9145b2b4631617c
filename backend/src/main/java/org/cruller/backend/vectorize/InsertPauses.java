package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.cruller.backend.abi.SubGroups;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.analysis.Loops;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Pause;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.passes.Rewriter;
import org.jspecify.annotations.Nullable;

/**
 * Lets sub-groups, or single work-items, wait for each other. A loop that polls memory pauses after each round, so that the group's other
 * sub-groups get their turn. If there is one, barriers become pauses too, and the kernel is not split at them.
 */
final class InsertPauses {
    private InsertPauses() {}

    static void run(Function kernel) {
        Set<Value> polled = Polling.polledValues(kernel);
        if (polled.isEmpty()) {
            return;
        }
        MakeReducible.run(kernel);
        ControlFlow flow = new ControlFlow(kernel);
        Loops loops = new Loops(flow);
        Set<Block> headers = new LinkedHashSet<>();
        for (Block block : flow.blocks()) {
            Loop loop = loops.of(block);
            if (loop != null && polled.contains(block.terminator())) {
                headers.add(loop.header());
            }
        }
        headers.removeIf(header -> countsWhatItWatches(requireNonNull(loops.of(header)), loops, flow));
        if (headers.isEmpty() || (!SubGroups.areSeenBy(kernel) && WaitLoops.areLocks(kernel, headers))) {
            return;
        }
        Rewriter.rewrite(kernel, InsertPauses::replaceBarrier);
        for (Block header : headers) {
            // On the way back, since the first try mostly succeeds.
            List<Block> latches = new ArrayList<>(flow.predecessors(header));
            latches.removeIf(predecessor -> !flow.dominates(header, predecessor));
            Block back = Edges.funnel(kernel, latches, header);
            back.instructions().add(back.phis().size(), pause(Pause.FOR_A_TURN, SourceLine.UNKNOWN));
        }
    }

    /** Such a loop, like a pipe's, only looks at a counter before it adds to it. */
    private static boolean countsWhatItWatches(Loop loop, Loops loops, ControlFlow flow) {
        Set<Value> watched = new HashSet<>();
        Set<Value> counted = new HashSet<>();
        for (Block block : flow.blocks()) {
            for (Instruction access : loops.contains(loop, block) ? block.instructions() : List.<Instruction>of()) {
                if (Polling.mayPoll(access)) {
                    watched.add(access.operand(0));
                } else if (access.op() == Op.ATOMIC) {
                    counted.add(access.operand(0));
                }
            }
        }
        return counted.containsAll(watched);
    }

    private static @Nullable Value replaceBarrier(Instruction instruction, Builder builder) {
        // Sub-groups leave a barrier in order, which is how they must come to the running total.
        if (instruction.op() == Op.BARRIER || instruction.op() == Op.ACCUMULATE) {
            Instruction pause = builder.add(pause(Pause.FOR_THE_GROUP, instruction.source()));
            return instruction.op() == Op.BARRIER ? pause : null;
        }
        return null;
    }

    private static Instruction pause(Pause until, SourceLine source) {
        return new Instruction(Op.PAUSE, Type.VOID, until, List.of(), source);
    }
}
