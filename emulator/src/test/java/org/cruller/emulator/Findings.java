package org.cruller.emulator;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cruller.backend.exec.Finding;

/** Keeps what the device says. */
final class Findings implements DeviceListener {
    final List<Finding> faults = new CopyOnWriteArrayList<>();
    final List<String> failures = new CopyOnWriteArrayList<>();

    @Override
    public void found(Finding finding) {
        faults.add(finding);
    }

    @Override
    public void batchFailed(String reason) {
        failures.add(reason);
    }
}
