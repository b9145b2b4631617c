package org.cruller.backend.passes;

import org.cruller.backend.ir.Function;

/** Runs the clean-up passes until none has anything left to do. */
public final class Simplify {
    private Simplify() {}

    public static boolean run(Function function) {
        boolean changed = false;
        for (boolean again = true; again; ) {
            // Folding comes to rest by itself, so only what the later passes do calls for another round.
            changed |= FoldConstants.run(function);
            again = SimplifyControlFlow.run(function);
            again |= RedundantPhis.run(function);
            again |= CommonSubexpressions.run(function);
            changed |= again;
        }
        return DeadCode.run(function) || changed;
    }
}
