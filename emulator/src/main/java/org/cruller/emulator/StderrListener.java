package org.cruller.emulator;

import org.cruller.backend.exec.Finding;

/** Tells the user. */
final class StderrListener implements DeviceListener {
    @Override
    public void found(Finding finding) {
        System.err.println("cruller: " + finding.describe());
    }

    @Override
    public void batchFailed(String reason) {
        System.err.println("cruller: the device was reset: " + reason);
    }
}
