package org.cruller.emulator;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongFunction;
import org.cruller.backend.exec.Finding;

/**
 * Keeps each finding under its batch's address until the driver takes it. i915 has no request for this, so it goes
 * beside the node and not through it.
 */
final class BatchFindings implements Supervisor, DeviceListener, LongFunction<List<Finding>> {
    private final DeviceListener next;
    private final boolean passesFindingsOn;
    private final Map<Long, List<Finding>> untaken = new ConcurrentHashMap<>();

    /** Written before the batch's threads start. */
    private long running;

    BatchFindings(DeviceListener next, boolean passesFindingsOn) {
        this.passesFindingsOn = passesFindingsOn;
        this.next = next;
    }

    @Override
    public void batchStarting(SubmittedBatch batch) {
        running = batch.address();
    }

    @Override
    public void found(Finding finding) {
        untaken.computeIfAbsent(running, _ -> new CopyOnWriteArrayList<>()).add(finding);
        if (passesFindingsOn) {
            next.found(finding);
        }
    }

    @Override
    public void batchFailed(String reason) {
        next.batchFailed(reason);
    }

    /** Takes those of a batch that has ended. */
    @Override
    public List<Finding> apply(long batchAddress) {
        List<Finding> found = untaken.isEmpty() ? null : untaken.remove(batchAddress);
        return found == null ? List.of() : found;
    }
}
