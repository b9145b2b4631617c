package org.cruller.backend.vectorize;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/** Reroutes control flow and keeps the phis right. */
final class Edges {
    private Edges() {}

    /** Leads the edges from {@code sources} to {@code target} through one new block. */
    static Block funnel(Function function, List<Block> sources, Block target) {
        Block funnel = function.addBlock();
        Builder builder = new Builder(funnel);
        for (Instruction phi : target.phis()) {
            Instruction merged = Instruction.phi(phi.type());
            for (Block source : sources) {
                merged.addIncoming(source, phi.removeIncoming(source));
            }
            phi.addIncoming(funnel, sources.size() == 1 ? merged.operand(0) : builder.add(merged));
        }
        builder.jump(target);
        for (Block source : sources) {
            Collections.replaceAll(source.successors(), target, funnel);
        }
        return funnel;
    }

    /** The block in which an operand is read: for a phi, the one that it comes from. */
    static Block blockOfUse(Block block, Instruction user, int operand) {
        return user.op() == Op.PHI ? user.targets().get(operand) : block;
    }

    static Map<Value, Block> definingBlocks(Function function) {
        Map<Value, Block> blocks = new HashMap<>();
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                blocks.put(instruction, block);
            }
        }
        return blocks;
    }
}
