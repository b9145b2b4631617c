package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/**
 * Drops a load from a buffer that its block has made already. clang must load again after a store through any other
 * pointer, but here it is known which buffers overlap. Each load that goes saves a bounds check and its slow way too.
 */
final class RepeatedLoads {
    private RepeatedLoads() {}

    /** For a kernel whose pointers are lowered. */
    static boolean run(Function kernel, Overlaps overlaps) {
        Map<Value, Value> replacements = new HashMap<>();
        for (Block block : kernel.blocks()) {
            // By buffer, and then by offset and type.
            IdentityHashMap<Region, Map<List<Object>, Instruction>> known = new IdentityHashMap<>();
            for (Instruction instruction : block.instructions()) {
                if (overlaps.isFence(instruction)) {
                    known.clear();
                } else if (instruction.op() == Op.STORE) {
                    forget(known.keySet(), overlaps.regionOf(instruction), overlaps);
                } else if (instruction.op() == Op.LOAD
                        && overlaps.regionOf(instruction) instanceof Region.Surface buffer) {
                    known.putIfAbsent(buffer, new HashMap<>());
                    Instruction earlier = requireNonNull(known.get(buffer))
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

    private static void forget(Set<Region> buffers, Region written, Overlaps overlaps) {
        for (Region buffer : List.copyOf(buffers)) {
            if (overlaps.mayOverlap(buffer, written)) {
                buffers.remove(buffer);
            }
        }
    }
}
