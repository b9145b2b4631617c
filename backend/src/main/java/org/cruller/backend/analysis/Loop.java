package org.cruller.backend.analysis;

import org.cruller.backend.ir.Block;
import org.jspecify.annotations.Nullable;

/** A natural loop. */
public final class Loop {
    private final Block header;
    private @Nullable Loop parent;

    Loop(Block header) {
        this.header = header;
    }

    public Block header() {
        return header;
    }

    public @Nullable Loop parent() {
        return parent;
    }

    /** 1 for an outermost loop. */
    public int depth() {
        return parent == null ? 1 : parent.depth() + 1;
    }

    void nestIn(Loop outer) {
        parent = outer;
    }
}
