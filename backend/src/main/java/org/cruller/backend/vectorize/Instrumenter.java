package org.cruller.backend.vectorize;

import org.cruller.backend.ir.Function;

/** Adds to a kernel on its way through the {@link Vectorizer}, while it is still written for one work-item. */
public interface Instrumenter {
    void beforeLowering(Function kernel);

    /** By now each access names a region and an offset. */
    void afterLowering(Function kernel, MemoryPlan memory);
}
