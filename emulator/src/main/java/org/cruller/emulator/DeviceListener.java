package org.cruller.emulator;

import org.cruller.backend.exec.MemoryFault;

/** Hears what a real GPU would keep to itself. It is called from any thread, before the batch in question ends. */
public interface DeviceListener {
    default void memoryFault(MemoryFault fault) {}

    /** The rest of the batch is skipped and its context is reset. */
    default void batchFailed(String reason) {}
}
