package org.cruller.backend.profiling;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.analysis.Loops;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.ProfilingInfo;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem;

/**
 * Puts a {@code CALC_TIMESTAMP} at the start of each block, after each barrier, and wherever the watched line changes.
 * Reading the clock distorts a tight loop, so one more stands before each innermost loop and times it from outside.
 */
final class InsertProbes {
    private final Function kernel;
    private final ProfilingInfo settings;
    private final ControlFlow flow;
    private final Loops loops;
    private final List<Point> points = new ArrayList<>();
    private final Map<Loop, Integer> spans = new HashMap<>();

    private InsertProbes(Function kernel, ProfilingInfo settings) {
        this.kernel = kernel;
        this.settings = settings;
        flow = new ControlFlow(kernel);
        loops = new Loops(flow);
    }

    /** Gives the points by number, the first of which every thread passes once. */
    static List<Point> run(Function kernel, ProfilingInfo settings) {
        return new InsertProbes(kernel, settings).insert();
    }

    private List<Point> insert() {
        Set<Loop> innermost = innermostLoops();
        for (Block block : flow.blocks()) {
            Loop loop = loops.of(block);
            if (loop != null && loop.header() == block && innermost.contains(loop)) {
                spans.put(loop, span(loop));
            }
            if (block == kernel.entry()
                    || block.instructions().size() > block.phis().size() + 1) {
                instrument(block, loop == null ? Point.NO_LOOP : spans.getOrDefault(loop, Point.NO_LOOP));
            }
        }
        return List.copyOf(points);
    }

    /** Other threads run in between the rounds of a loop with a barrier, so it cannot be timed as a whole. */
    private Set<Loop> innermostLoops() {
        Set<Loop> innermost = new HashSet<>(loops.all());
        for (Loop loop : loops.all()) {
            innermost.remove(loop.parent());
        }
        for (Block block : flow.blocks()) {
            if (block.instructions().stream().anyMatch(InsertProbes::mayYield)) {
                innermost.remove(loops.of(block));
            }
        }
        return innermost;
    }

    private int span(Loop loop) {
        int number = points.size();
        points.add(new Point(number, SourceLine.UNKNOWN, number, number));
        Block header = loop.header();
        for (Block before : flow.predecessors(header)) {
            if (!loops.contains(loop, before)) {
                Builder edge = new Builder(kernel.addBlock());
                probe(edge, number, ProbeType.COUNTS | ProbeType.SPANS_LOOP);
                edge.jump(header);
                Collections.replaceAll(before.successors(), header, edge.block());
                header.replacePredecessor(before, edge.block());
            }
        }
        return number;
    }

    private void instrument(Block block, int loop) {
        List<Instruction> all = List.copyOf(block.instructions());
        int first = block.phis().size();
        block.instructions().subList(first, all.size()).clear();
        Builder builder = new Builder(block);
        Point current = null;
        for (int i = first; i < all.size(); i++) {
            Instruction instruction = all.get(i);
            if (current == null) {
                current = addPoint(builder, watched(firstPlace(all.subList(i, all.size()))), points.size(), loop);
            } else if (hasPlace(instruction) && !watched(instruction.source()).equals(current.source())) {
                current = addPoint(builder, watched(instruction.source()), current.counter(), loop);
            }
            builder.add(instruction);
            current = mayYield(instruction) ? null : current;
        }
    }

    private Point addPoint(Builder builder, SourceLine source, int counter, int loop) {
        Point point = new Point(points.size(), source, counter, loop);
        points.add(point);
        builder.at(source);
        probe(
                builder,
                point.number(),
                (counter == point.number() ? ProbeType.COUNTS : 0)
                        | (loop != Point.NO_LOOP ? ProbeType.IN_LOOP : 0)
                        | (settings.logsThreads() ? ProbeType.LOGS : 0));
        return point;
    }

    private void probe(Builder builder, int number, int type) {
        List<Value> operands = new ArrayList<>(List.of(Constant.i32(number), Constant.i32(type)));
        for (int d = 0; d < 3 && number == 0 && settings.logsThreads(); d++) {
            operands.add(builder.workItem(WorkItem.Query.GLOBAL_ID, d));
        }
        builder.emit(Op.CALC_TIMESTAMP, Type.VOID, Detail.NONE, operands);
    }

    private SourceLine watched(SourceLine source) {
        return settings.watches(source) ? source : SourceLine.UNKNOWN;
    }

    private static SourceLine firstPlace(List<Instruction> instructions) {
        return instructions.stream()
                .filter(InsertProbes::hasPlace)
                .map(Instruction::source)
                .findFirst()
                .orElse(SourceLine.UNKNOWN);
    }

    /** A jump or a return costs nothing, and its line is mostly a closing brace. */
    private static boolean hasPlace(Instruction instruction) {
        return instruction.source().line() > 0 && instruction.op() != Op.JUMP && instruction.op() != Op.RETURN;
    }

    private static boolean mayYield(Instruction instruction) {
        return instruction.op() == Op.BARRIER;
    }
}
