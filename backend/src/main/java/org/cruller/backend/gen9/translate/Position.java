package org.cruller.backend.gen9.translate;

import org.cruller.backend.codegen.Code;
import org.cruller.backend.gen9.flow.Facts;
import org.cruller.backend.gen9.isa.EuInstruction;

/** The instruction that is being translated, and what all parts of the translation share. */
final class Position {
    final Code code;
    final Facts facts;
    final Homes homes;
    private int index;

    Position(Code code, Facts facts, Usage usage) {
        this.code = code;
        this.facts = facts;
        homes = new Homes(code, usage, facts.hasIndirectOperands());
    }

    int index() {
        return index;
    }

    EuInstruction instruction() {
        return facts.flow().at(index);
    }

    void moveTo(int instruction) {
        index = instruction;
        homes.moveTo(instruction, facts.flow().beginsBlock(instruction));
    }

    /** The stride of a register's dwords here, or {@link Graph#UNKNOWN}. */
    int strideOf(int register) {
        return facts.strides().ofRegister(index, register);
    }
}
