package org.cruller.backend.vectorize;

import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;

/** Tells which accesses may touch the same memory, and so which may pass each other. */
public record Overlaps(MemoryPlan memory, Specialisation facts) {
    /** Whether no access may be moved across the instruction, since it orders memory or waits for other work-items. */
    public boolean isFence(Instruction instruction) {
        return switch (instruction.op()) {
            case LOAD, STORE -> ((Detail.Access) instruction.detail()).isVolatile();
            case ATOMIC -> !regionOf(instruction).isInWorkspace();
            case SAVE, YIELD, CALC_TIMESTAMP, STORE_PROFILING -> false;
            default -> instruction.op().effect() == Op.Effect.WRITES;
        };
    }

    public Region regionOf(Instruction access) {
        return memory.regionOf(access);
    }

    public boolean mayOverlap(Region first, Region second) {
        if (first instanceof Region.Variable variable && second instanceof Region.Surface) {
            return mayOverlap(variable.all(), second);
        }
        if (first instanceof Region.Surface && second instanceof Region.Variable) {
            return mayOverlap(second, first);
        }
        if (first instanceof Region.Surface one && second instanceof Region.Surface other) {
            return one.bti() == other.bti() || !facts.has(Specialisation.Fact.PLAIN_POINTERS);
        }
        return first == second || covers(first, second) || covers(second, first);
    }

    private static boolean covers(Region wide, Region other) {
        return wide instanceof Region.Anywhere
                || (wide instanceof Region.AllLocal && other.isInWorkspace() && !(other instanceof Region.Private));
    }
}
