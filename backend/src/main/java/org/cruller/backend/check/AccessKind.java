package org.cruller.backend.check;

import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;

/** How an access bears on others to the same place. */
enum AccessKind {
    READ("read"),
    WRITE("write"),
    ATOMIC_READ("volatile or atomic read"),
    ATOMIC_WRITE("atomic update");

    private final String noun;

    AccessKind(String noun) {
        this.noun = noun;
    }

    static AccessKind of(Instruction access) {
        if (access.detail() instanceof Detail.Access plain) {
            if (access.op() == Op.STORE) {
                return plain.isAtomic() ? ATOMIC_WRITE : WRITE;
            }
            return plain.isVolatile() ? ATOMIC_READ : READ;
        }
        return ATOMIC_WRITE;
    }

    boolean writes() {
        return this == WRITE || this == ATOMIC_WRITE;
    }

    /** Whether the two race unless something orders them. */
    boolean conflictsWith(AccessKind other) {
        return (writes() || other.writes()) && !(isAtomic() && other.isAtomic());
    }

    private boolean isAtomic() {
        return this == ATOMIC_READ || this == ATOMIC_WRITE;
    }

    String noun() {
        return noun;
    }
}
