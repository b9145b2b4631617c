package org.cruller.emulator;

import org.cruller.backend.exec.Finding;

/** Hears what a real GPU would keep to itself. It is called from any thread, before the batch in question ends. */
public interface DeviceListener {
    default void found(Finding finding) {}

    /** The rest of the batch is skipped and its context is reset. */
    default void batchFailed(String reason) {}
}
