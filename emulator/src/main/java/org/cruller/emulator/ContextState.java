package org.cruller.emulator;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.cruller.intel.gen9.GpuAddress;
import org.cruller.intel.gen9.HeapFields;
import org.cruller.intel.gen9.Registers;

/** What commands have set in a context. It lasts from batch to batch, until one fails. */
final class ContextState {
    final Heap surfaces = new Heap("surface state");
    final Heap dynamic = new Heap("dynamic state");
    final Heap indirect = new Heap("indirect object");
    final Heap instructions = new Heap("instruction");
    final ContextClock clock = new ContextClock();

    boolean isGpgpuSelected;
    boolean hasVfeState;
    long descriptorsOffset;
    int descriptorCount;

    private final Map<Integer, Integer> otherRegisters = new HashMap<>();
    private final AtomicInteger resets = new AtomicInteger();
    private int l3Control;

    int register(int offset) {
        return offset == Registers.L3_CONTROL ? l3Control : otherRegisters.getOrDefault(offset, 0);
    }

    void setRegister(int offset, int value) {
        if (offset == Registers.L3_CONTROL) {
            l3Control = value;
        } else {
            otherRegisters.put(offset, value);
        }
    }

    /** Takes what a STATE_BASE_ADDRESS command changes. */
    void setHeaps(int[] dwords, int at) {
        if (HeapFields.MODIFIES_SURFACE_BASE.get(dwords, at) != 0) {
            surfaces.set(HeapFields.SURFACE_BASE.get(dwords, at), GpuAddress.LOW_LIMIT);
        }
        dynamic.update(HeapFields.DYNAMIC, dwords, at);
        indirect.update(HeapFields.INDIRECT, dwords, at);
        instructions.update(HeapFields.INSTRUCTION, dwords, at);
    }

    /** How many of the context's batches have failed. */
    int resets() {
        return resets.get();
    }

    void reset() {
        for (Heap heap : List.of(surfaces, dynamic, indirect, instructions)) {
            heap.set(0, 0);
        }
        isGpgpuSelected = false;
        hasVfeState = false;
        descriptorCount = 0;
        l3Control = 0;
        otherRegisters.clear();
        resets.incrementAndGet();
    }
}
