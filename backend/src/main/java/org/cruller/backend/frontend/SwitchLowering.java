package org.cruller.backend.frontend;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/** Turns a switch into two-way branches: a binary search, and then a short chain of tests. */
final class SwitchLowering {
    private static final int LONGEST_CHAIN = 4;

    /** Consecutive keys with one target. */
    private record Range(long low, long high, Block target) {}

    private final Function function;
    private final Builder builder;
    private final Value selector;
    private final Block otherwise;

    private SwitchLowering(Function function, Builder builder, Value selector, Block otherwise) {
        this.function = function;
        this.builder = builder;
        this.selector = selector;
        this.otherwise = otherwise;
    }

    static void emit(
            Function function, Builder builder, Value selector, SortedMap<Long, Block> cases, Block otherwise) {
        List<Range> ranges = new ArrayList<>();
        for (Map.Entry<Long, Block> entry : cases.entrySet()) {
            long key = entry.getKey();
            Block target = entry.getValue();
            if (target != otherwise) {
                boolean continues = !ranges.isEmpty()
                        && ranges.getLast().target() == target
                        && ranges.getLast().high() == key - 1;
                ranges.add(new Range(continues ? ranges.removeLast().low() : key, key, target));
            }
        }
        new SwitchLowering(function, builder, selector, otherwise).search(ranges);
    }

    private void search(List<Range> ranges) {
        if (ranges.isEmpty()) {
            builder.jump(otherwise);
        } else if (ranges.size() <= LONGEST_CHAIN) {
            for (int i = 0; i < ranges.size(); i++) {
                Block next = i + 1 < ranges.size() ? function.addBlock() : otherwise;
                builder.branch(contains(ranges.get(i)), ranges.get(i).target(), next);
                builder.moveTo(next);
            }
        } else {
            int middle = ranges.size() / 2;
            Block below = function.addBlock();
            Block above = function.addBlock();
            Value isBelow = builder.compare(
                    Comparison.SLT, selector, key(ranges.get(middle).low()));
            builder.branch(isBelow, below, above);
            builder.moveTo(below);
            search(ranges.subList(0, middle));
            builder.moveTo(above);
            search(ranges.subList(middle, ranges.size()));
        }
    }

    private Value contains(Range range) {
        if (range.low() == range.high()) {
            return builder.compare(Comparison.EQ, selector, key(range.low()));
        }
        Value distance = builder.apply(Op.SUB, selector, key(range.low()));
        return builder.compare(Comparison.ULE, distance, key(range.high() - range.low()));
    }

    private Constant key(long bits) {
        return new Constant(selector.type(), bits);
    }
}
