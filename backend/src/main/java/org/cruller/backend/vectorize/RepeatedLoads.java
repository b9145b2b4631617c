package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/**
 * Drops a load from a buffer that its block has made already. clang must load again after a store through any other
 * pointer, but here the buffers are known not to overlap. Each load that goes saves a bounds check and its slow way too.
 */
final class RepeatedLoads {
    private RepeatedLoads() {}

    /** For a kernel whose pointers are lowered, and plain. */
    static boolean run(Function kernel, MemoryPlan memory) {
        Map<Value, Value> replacements = new HashMap<>();
        for (Block block : kernel.blocks()) {
            // By region, and then by offset and type.
            Map<Value, Map<List<Object>, Instruction>> known = new HashMap<>();
            for (Instruction instruction : block.instructions()) {
                if (mayChangeAnyBuffer(instruction, memory)) {
                    known.clear();
                } else if (instruction.op() == Op.STORE) {
                    known.remove(instruction.operand(0));
                } else if (instruction.op() == Op.LOAD && memory.regionOf(instruction) instanceof Region.Surface) {
                    known.putIfAbsent(instruction.operand(0), new HashMap<>());
                    Instruction earlier = requireNonNull(known.get(instruction.operand(0)))
                            .putIfAbsent(List.of(instruction.operand(1), instruction.type()), instruction);
                    if (earlier != null) {
                        replacements.put(instruction, earlier);
                    }
                }
            }
        }
        kernel.replaceInstructions(replacements);
        return !replacements.isEmpty();
    }

    /** Whether it may, or may show what other work-items have changed. */
    private static boolean mayChangeAnyBuffer(Instruction instruction, MemoryPlan memory) {
        if (!(instruction.detail() instanceof Detail.Access access)) {
            return instruction.op().effect() == Op.Effect.WRITES;
        }
        Region region = memory.regionOf(instruction);
        return access.isVolatile()
                || (instruction.op() == Op.STORE
                        && (region instanceof Region.Anywhere || region instanceof Region.Variable));
    }
}
