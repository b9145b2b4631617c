package org.cruller.backend.codegen;

import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.Specialisation;
import org.cruller.backend.vectorize.VectorKernel;

/** Tells which accesses may touch the same memory, and so which may pass each other. */
record Overlaps(VectorKernel kernel) {
    /** Whether no access may be moved across the instruction, since it orders memory or waits for other work-items. */
    boolean isFence(Instruction instruction) {
        return switch (instruction.op()) {
            case LOAD, STORE -> ((Detail.Access) instruction.detail()).isVolatile();
            case ATOMIC -> !Access.isInWorkspace(regionOf(instruction));
            case SAVE, YIELD, CALC_TIMESTAMP, STORE_PROFILING -> false;
            default -> instruction.op().effect() == Op.Effect.WRITES;
        };
    }

    Region regionOf(Instruction access) {
        return kernel.memory().regionOf(access);
    }

    boolean mayOverlap(Region first, Region second) {
        if (first instanceof Region.Surface one && second instanceof Region.Surface other) {
            return one.bti() == other.bti() || !kernel.facts().has(Specialisation.Fact.PLAIN_POINTERS);
        }
        return first == second || covers(first, second) || covers(second, first);
    }

    private static boolean covers(Region wide, Region other) {
        return wide instanceof Region.Anywhere
                || (wide instanceof Region.AllLocal
                        && Access.isInWorkspace(other)
                        && !(other instanceof Region.Private));
    }
}
