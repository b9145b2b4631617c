package org.cruller.emulator;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.cruller.intel.gen9.Fields;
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
    long generalBase;

    /** Scratch space: where it lies from the general state's base, and how much each thread slot has. */
    int scratchOffset;

    int scratchBytes;
    int threadSlots;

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
        if (HeapFields.GENERAL.modifiesBase().get(dwords, at) != 0) {
            generalBase = HeapFields.GENERAL.base().get(dwords, at);
        }
        dynamic.update(HeapFields.DYNAMIC, dwords, at);
        indirect.update(HeapFields.INDIRECT, dwords, at);
        instructions.update(HeapFields.INSTRUCTION, dwords, at);
    }

    void setVfeState(int[] dwords, int at) {
        hasVfeState = true;
        scratchOffset = Fields.MediaVfeState.SCRATCH_KILOBYTE.get(dwords, at) << 10;
        scratchBytes = 1024 << Fields.MediaVfeState.SCRATCH_SIZE.get(dwords, at);
        threadSlots = Fields.MediaVfeState.MAX_THREADS_MINUS_ONE.get(dwords, at) + 1;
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
        generalBase = 0;
        l3Control = 0;
        otherRegisters.clear();
        resets.incrementAndGet();
    }
}
