package org.cruller.emulator;

import org.cruller.backend.exec.MemoryFault;

/** Tells the user. */
final class StderrListener implements DeviceListener {
    @Override
    public void memoryFault(MemoryFault fault) {
        System.err.println("cruller: " + fault.describe());
    }

    @Override
    public void batchFailed(String reason) {
        System.err.println("cruller: the device was reset: " + reason);
    }
}
