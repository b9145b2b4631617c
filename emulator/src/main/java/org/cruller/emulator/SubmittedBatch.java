package org.cruller.emulator;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.cruller.intel.dump.BatchSetting;
import org.cruller.intel.dump.SavedBatch;

/** A batch that is about to start. It is valid only during {@link Supervisor#batchStarting}. */
public final class SubmittedBatch {
    private final Request request;

    SubmittedBatch(Request request) {
        this.request = request;
    }

    long address() {
        return request.batchAddress;
    }

    /** Copies the commands and the state that they point to. */
    public SavedBatch save() {
        List<BatchSetting.Listed> objects = new ArrayList<>();
        for (int i = 0; i < request.objectCount(); i++) {
            objects.add(new BatchSetting.Listed(request.gpuAddress(i), request.size(i)));
        }
        ContextState state = request.state();
        BatchSetting.Heaps heaps = new BatchSetting.Heaps(
                state.surfaces.base(),
                state.dynamic.base(),
                state.indirect.base(),
                state.instructions.base(),
                state.descriptorsOffset);
        return SavedBatch.capture(new BatchSetting(request.batchAddress, heaps, objects), this::page);
    }

    private MemorySegment page(long address) {
        return Host.MEMORY.asSlice(request.translate(address, SavedBatch.PAGE_BYTES, "a page"), SavedBatch.PAGE_BYTES);
    }
}
