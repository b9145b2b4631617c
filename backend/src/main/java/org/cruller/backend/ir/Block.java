package org.cruller.backend.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A straight run of instructions: phis first, one terminator last. */
public final class Block {
    private final List<Instruction> instructions = new ArrayList<>();

    /** The instructions, which passes edit in place. */
    public List<Instruction> instructions() {
        return instructions;
    }

    /** A copy of the leading phis. */
    public List<Instruction> phis() {
        int count = 0;
        while (count < instructions.size() && instructions.get(count).op() == Op.PHI) {
            count++;
        }
        return List.copyOf(instructions.subList(0, count));
    }

    public Instruction terminator() {
        return instructions.getLast();
    }

    public List<Block> successors() {
        return terminator().targets();
    }

    /** Tells this block's phis that control now comes from {@code replacement} where it came from {@code old}. */
    public void replacePredecessor(Block old, Block replacement) {
        for (Instruction phi : phis()) {
            Collections.replaceAll(phi.targets(), old, replacement);
        }
    }

    /** Tells this block's phis that control no longer comes from there. */
    public void removePredecessor(Block old) {
        for (Instruction phi : phis()) {
            if (phi.targets().contains(old)) {
                phi.removeIncoming(old);
            }
        }
    }
}
