package org.cruller.emulator;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cruller.backend.exec.MemoryFault;

/** Keeps what the device says. */
final class Findings implements DeviceListener {
    final List<MemoryFault> faults = new CopyOnWriteArrayList<>();
    final List<String> failures = new CopyOnWriteArrayList<>();

    @Override
    public void memoryFault(MemoryFault fault) {
        faults.add(fault);
    }

    @Override
    public void batchFailed(String reason) {
        failures.add(reason);
    }
}
