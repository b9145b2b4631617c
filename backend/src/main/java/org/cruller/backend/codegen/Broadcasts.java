package org.cruller.backend.codegen;

import java.util.HashMap;
import java.util.Map;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/**
 * Gives one lane of a vector to all. A matrix product takes each lane of a value in turn, so a value that its block
 * broadcasts from again and again goes to memory at once: a load broadcasts at less cost, and frees the register.
 */
final class Broadcasts {
    private static final int FEWEST_FROM_MEMORY = 3;

    private final Code code;
    private final Values values;
    private final Map<Value, Integer> counts = new HashMap<>();
    private final Map<Value, Operand> inMemory = new HashMap<>();

    Broadcasts(Code code, Values values) {
        this.code = code;
        this.values = values;
    }

    void enter(Block block) {
        counts.clear();
        inMemory.clear();
        for (Instruction instruction : block.instructions()) {
            if (instruction.op() == Op.SHUFFLE
                    && instruction.type().isAddressable()
                    && values.shape(instruction.operand(0)).isVarying()
                    && values.shape(instruction.operand(1)).isUniform()) {
                counts.merge(instruction.operand(0), 1, Integer::sum);
            }
        }
    }

    /** Follows the code of each of the block's instructions. */
    void written(Instruction instruction) {
        if (counts.isEmpty()) {
            return;
        }
        if (isRepeated(instruction)) {
            memoryOf(instruction);
        }
        if (instruction.op().isPure()
                && instruction.type().bits() >= Integer.SIZE
                && values.shape(instruction).isVarying()
                && instruction.operands().stream().anyMatch(this::isLoadedLane)) {
            pin(values.vector(instruction));
        }
    }

    /** @param lane an i32 below the count of lanes */
    Operand of(Value value, Operand lane) {
        return isRepeated(value)
                ? code.load(
                        value.type(),
                        code.offset(
                                memoryOf(value),
                                code.multiply(lane, value.type().bytes())))
                : code.extract(values.vector(value), lane);
    }

    private boolean isRepeated(Value value) {
        return counts.getOrDefault(value, 0) >= FEWEST_FROM_MEMORY;
    }

    private boolean isLoadedLane(Value value) {
        return value instanceof Instruction shuffle && shuffle.op() == Op.SHUFFLE && isRepeated(shuffle.operand(0));
    }

    private Operand memoryOf(Value value) {
        return inMemory.computeIfAbsent(
                value, _ -> code.variable(values.vector(value)).address());
    }

    // LLVM would move a chain of sums down past the next bounds checks, and keep all their operands until then.
    private void pin(Operand value) {
        if (code.file().claim("llvm.fake.use")) {
            code.file().add("declare void @llvm.fake.use(...)");
        }
        code.statement("call void (...) @llvm.fake.use(" + value + ")");
    }
}
