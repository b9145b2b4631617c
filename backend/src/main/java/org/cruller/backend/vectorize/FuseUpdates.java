package org.cruller.backend.vectorize;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;
import org.cruller.backend.passes.DeadCode;
import org.jspecify.annotations.Nullable;

/**
 * Makes one update of {@code counts[bin] += n} in private or local memory, where each lane has a place of its own.
 * Atomics there are plain operations, and one for each lane costs less than a gather and a scatter.
 */
final class FuseUpdates {
    /** Lanes choose among this few bytes of a private array faster than they update it. */
    private static final int SHORT_ARRAY_BYTES = 16;

    private static final int FARTHEST_LOAD = 8;

    private FuseUpdates() {}

    static boolean run(Function kernel, MemoryPlan memory, Divergence divergence) {
        Map<Value, Integer> uses = new HashMap<>();
        boolean changed = false;
        for (Block block : kernel.blocks()) {
            List<Instruction> instructions = block.instructions();
            for (int i = 0; i < instructions.size(); i++) {
                Instruction store = instructions.get(i);
                Instruction load = isCandidate(store, memory, divergence) ? loadBefore(instructions, i) : null;
                if (load == null
                        || !(store.operand(2) instanceof Instruction sum)
                        || !sum.operands().contains(load)) {
                    continue;
                }
                if (uses.isEmpty()) {
                    countUses(kernel, uses);
                }
                Atomic update = updateOf(sum, load);
                if (update != null && uses.getOrDefault(load, 0) == 1 && uses.getOrDefault(sum, 0) == 1) {
                    Value amount = sum.operand(sum.operand(0) == load ? 1 : 0);
                    List<Value> operands = List.of(store.operand(0), store.operand(1), amount);
                    instructions.set(i, new Instruction(Op.ATOMIC, sum.type(), update, operands, store.source()));
                    changed = true;
                }
            }
        }
        if (changed) {
            DeadCode.run(kernel);
        }
        return changed;
    }

    private static boolean isCandidate(Instruction store, MemoryPlan memory, Divergence divergence) {
        if (store.op() != Op.STORE || store.operands().size() != 3 || ((Detail.Access) store.detail()).isVolatile()) {
            return false;
        }
        Region region = memory.regionOf(store);
        return region.isInWorkspace()
                && store.operand(2).type().bits() <= Long.SIZE
                && !(region instanceof Region.Private variable && variable.size() <= SHORT_ARRAY_BYTES)
                && divergence.shape(store.operand(1)).isVarying();
    }

    /** A plain load from the store's place, with nothing written since. */
    private static @Nullable Instruction loadBefore(List<Instruction> instructions, int position) {
        List<Value> place = instructions.get(position).operands().subList(0, 2);
        for (int i = position - 1; i >= Math.max(0, position - FARTHEST_LOAD); i--) {
            Instruction earlier = instructions.get(i);
            if (earlier.op().effect() == Op.Effect.WRITES) {
                return null;
            }
            if (earlier.op() == Op.LOAD && earlier.operands().equals(place)) {
                return ((Detail.Access) earlier.detail()).isVolatile() ? null : earlier;
            }
        }
        return null;
    }

    private static @Nullable Atomic updateOf(Instruction sum, Instruction load) {
        return switch (sum.op()) {
            case SUB -> sum.operand(0) == load ? Atomic.SUB : null;
            case ADD, AND, OR, XOR, SMIN, SMAX, UMIN, UMAX ->
                Atomic.valueOf(sum.op().name());
            default -> null;
        };
    }

    private static void countUses(Function kernel, Map<Value, Integer> uses) {
        for (Instruction user : kernel.instructions()) {
            for (Value operand : user.operands()) {
                uses.put(operand, uses.getOrDefault(operand, 0) + 1);
            }
        }
    }
}
