package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.analysis.SsaVariable;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.passes.DeadCode;
import org.cruller.backend.passes.Simplify;

/**
 * Splits a kernel into continuations: one from its start, and one from each barrier, each up to the next barriers. A
 * group runs a continuation for all its work-items before it goes on. Values cross a barrier in numbered slots.
 */
final class SplitAtBarriers {
    private final Function kernel;
    private final Map<Block, List<Instruction>> live;
    private final Map<Block, Integer> numbers = new HashMap<>();
    private final Map<Value, Block> homes;
    private final Map<Value, Integer> slots = new HashMap<>();

    private SplitAtBarriers(Function kernel, Barriers barriers) {
        this.kernel = kernel;
        live = barriers.liveValues();
        homes = Edges.definingBlocks(kernel);
        for (Block resume : barriers.resumes()) {
            numbers.put(resume, numbers.size() + 1);
        }
    }

    static List<Function> run(Function kernel, Barriers barriers) {
        SplitAtBarriers split = new SplitAtBarriers(kernel, barriers);
        List<Function> continuations = new ArrayList<>(List.of(split.from(kernel.entry())));
        for (Block resume : barriers.resumes()) {
            continuations.add(split.from(resume));
        }
        return continuations;
    }

    private Function from(Block start) {
        Function part = new Function(kernel.name() + "." + numbers.getOrDefault(start, 0), Type.VOID, List.of());
        Builder entry = new Builder(part.addBlock());
        Map<Value, Value> restored = new HashMap<>();
        for (Instruction value : live.getOrDefault(start, List.of())) {
            restored.put(value, entry.emit(Op.RESTORE, value.type(), slot(value), List.of()));
        }
        Map<Block, Block> blocks = reachable(start, part);
        entry.jump(requireNonNull(blocks.get(start)));
        Map<Value, Value> copies = new HashMap<>();
        blocks.forEach((original, copy) -> copyBlock(original, new Builder(copy), blocks, copies));
        connectValues(part, blocks, copies, restored);
        Simplify.run(part);
        for (Block block : part.blocks()) {
            block.instructions().removeIf(SplitAtBarriers::savesWhatIsThere);
        }
        DeadCode.run(part);
        return part;
    }

    private Map<Block, Block> reachable(Block start, Function part) {
        Map<Block, Block> blocks = new LinkedHashMap<>(Map.of(start, part.addBlock()));
        Deque<Block> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            for (Block successor : pending.pop().successors()) {
                if (!live.containsKey(successor) && !blocks.containsKey(successor)) {
                    blocks.put(successor, part.addBlock());
                    pending.add(successor);
                }
            }
        }
        return blocks;
    }

    private void copyBlock(Block original, Builder builder, Map<Block, Block> blocks, Map<Value, Value> copies) {
        for (Instruction instruction : original.instructions()) {
            if (instruction.op() == Op.JUMP
                    && live.containsKey(instruction.targets().getFirst())) {
                yieldTo(instruction.targets().getFirst(), builder);
                continue;
            }
            Instruction copy = builder.add(instruction.copy());
            copies.put(instruction, copy);
            for (Block target : instruction.targets()) {
                if (!blocks.containsKey(target)) {
                    copy.removeIncoming(target);
                }
            }
            copy.targets().replaceAll(target -> requireNonNull(blocks.get(target)));
        }
    }

    private void yieldTo(Block resume, Builder builder) {
        for (Instruction value : requireNonNull(live.get(resume))) {
            builder.emit(Op.SAVE, Type.VOID, slot(value), List.of(value));
        }
        builder.emit(Op.YIELD, Type.VOID, new Detail.Index(requireNonNull(numbers.get(resume))), List.of());
        builder.emit(Op.RETURN, Type.VOID);
    }

    // In a loop a value is both restored and made anew, and phis must choose between the two.
    private void connectValues(
            Function part, Map<Block, Block> blocks, Map<Value, Value> copies, Map<Value, Value> restored) {
        ControlFlow flow = new ControlFlow(part);
        Map<Value, SsaVariable> variables = new HashMap<>();
        restored.forEach((value, old) -> {
            SsaVariable variable = new SsaVariable(flow, value.type());
            variable.assign(part.entry(), old);
            Block home = blocks.get(homes.get(value));
            if (home != null) {
                variable.assign(home, requireNonNull(copies.get(value)));
                variables.put(value, variable);
            }
        });
        for (Block block : blocks.values()) {
            for (Instruction user : List.copyOf(block.instructions())) {
                for (int i = 0; i < user.operands().size(); i++) {
                    Value value = user.operand(i);
                    SsaVariable variable = variables.get(value);
                    Value connected = variable != null
                            ? variable.readAtEnd(Edges.blockOfUse(block, user, i))
                            : copies.getOrDefault(value, restored.getOrDefault(value, value));
                    user.operands().set(i, connected);
                }
            }
        }
    }

    private Detail slot(Value value) {
        return new Detail.Index(slots.computeIfAbsent(value, _ -> slots.size()));
    }

    private static boolean savesWhatIsThere(Instruction save) {
        return save.op() == Op.SAVE
                && save.operand(0) instanceof Instruction restore
                && restore.op() == Op.RESTORE
                && Slots.indexOf(restore) == Slots.indexOf(save);
    }
}
