package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/**
 * Computes values again after a barrier where that beats keeping them: ids and what follows cheaply from them, and
 * indices that are likely contiguous, which memory would turn into plain vectors.
 */
final class Rematerialise {
    private static final int MOST_INSTRUCTIONS = 24;
    // A vector operation costs about as much as the load that it saves.
    private static final int VECTOR_COST = 8;

    private final Divergence divergence;
    private final Map<Value, Integer> costs = new HashMap<>();
    private final Set<Value> fromIdsAlone = new HashSet<>();

    private Rematerialise(Divergence divergence) {
        this.divergence = divergence;
    }

    static void run(Function function, Barriers barriers, Divergence divergence) {
        new Rematerialise(divergence).rewrite(function, barriers);
    }

    private void rewrite(Function function, Barriers barriers) {
        for (Block block : new ControlFlow(function).blocks()) {
            block.instructions().forEach(this::price);
        }
        Set<Value> crossing = new HashSet<>();
        barriers.liveValues().values().forEach(crossing::addAll);
        crossing.retainAll(costs.keySet());
        Map<Value, Block> homes = Edges.definingBlocks(function);
        for (Block block : function.blocks()) {
            List<Instruction> old = List.copyOf(block.instructions());
            block.instructions().clear();
            Map<Value, Value> copies = new HashMap<>();
            for (Instruction user : old) {
                List<Instruction> readers = new ArrayList<>(user.op() == Op.PHI ? List.of() : List.of(user));
                for (Block successor : user.op().isTerminator() ? user.targets() : List.<Block>of()) {
                    readers.addAll(
                            successor == block
                                    ? old.stream()
                                            .filter(phi -> phi.op() == Op.PHI)
                                            .toList()
                                    : successor.phis());
                }
                for (Instruction reader : readers) {
                    for (int i = 0; i < reader.operands().size(); i++) {
                        Value value = reader.operand(i);
                        if (crossing.contains(value)
                                && homes.get(value) != block
                                && Edges.blockOfUse(block, reader, i) == block) {
                            reader.operands().set(i, copy(value, block, copies));
                        }
                    }
                }
                block.instructions().add(user);
            }
        }
    }

    private void price(Instruction instruction) {
        Op op = instruction.op();
        if (!op.isPure() || op == Op.MATH || (op == Op.EXTRACT && instruction.operand(0) instanceof Instruction)) {
            return;
        }
        Shape shape = divergence.shape(instruction);
        int cost = shape.isVarying() ? VECTOR_COST : 1;
        boolean closed = true;
        for (Value operand : instruction.operands()) {
            cost += costs.getOrDefault(operand, 0);
            closed &= !(operand instanceof Instruction) || fromIdsAlone.contains(operand);
        }
        if (cost <= MOST_INSTRUCTIONS && (closed || shape.isGuarded())) {
            costs.put(instruction, cost);
            if (closed) {
                fromIdsAlone.add(instruction);
            }
        }
    }

    private Value copy(Value value, Block block, Map<Value, Value> copies) {
        if (!costs.containsKey(value)) {
            return value;
        }
        Value known = copies.get(value);
        if (known != null) {
            return known;
        }
        Instruction copy = ((Instruction) value).copy();
        copy.operands().replaceAll(operand -> copy(operand, block, copies));
        block.instructions().add(copy);
        copies.put(value, copy);
        // An instruction that now uses the copy may itself be copied later.
        costs.put(copy, requireNonNull(costs.get(value)));
        return copy;
    }
}
