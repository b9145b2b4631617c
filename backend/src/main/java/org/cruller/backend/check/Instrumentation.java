package org.cruller.backend.check;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.passes.Simplify;
import org.cruller.backend.vectorize.Instrumenter;
import org.cruller.backend.vectorize.MemoryPlan;

/** Puts the checks into one specialisation of a kernel, and keeps their sites for its launches. */
public final class Instrumentation implements Instrumenter {
    private final List<Site> sites = new ArrayList<>();

    @Override
    public void beforeLowering(Function kernel) {
        FillPrivateMemory.run(kernel);
    }

    @Override
    public void afterLowering(Function kernel, MemoryPlan memory) {
        NarrowStores.run(kernel);
        // In this order, so that a store announces the value that it really writes.
        TrackDefinedness.run(kernel, memory, this);
        AnnounceEvents.run(kernel, memory, this);
        Simplify.run(kernel);
    }

    /** By number. */
    List<Site> sites() {
        return sites;
    }

    /** Emits a check that announces the site, with the values, for the work-items in which the condition holds. */
    void announce(Builder builder, Site site, Value condition, List<Value> values) {
        List<Value> operands = new ArrayList<>(values);
        operands.addFirst(condition);
        builder.emit(Op.CHECK, Type.VOID, new Detail.Index(sites.size()), operands);
        sites.add(site);
    }
}
