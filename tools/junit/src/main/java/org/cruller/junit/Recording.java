package org.cruller.junit;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.exec.Finding;
import org.cruller.emulator.DeviceListener;
import org.cruller.emulator.watch.Call;
import org.cruller.intel.dump.SavedBatch;

/** What a device has done. Past its limits it keeps no more, so a long test does not fill the heap. */
final class Recording implements DeviceListener {
    private static final int MAX_CALLS = 100_000;
    private static final int MAX_BATCHES = 2_000;

    private final List<Call> calls = new ArrayList<>();
    private final List<SavedBatch> batches = new ArrayList<>();
    private final List<String> resets = new ArrayList<>();
    private final List<String> findings = new ArrayList<>();

    synchronized void add(Call call) {
        if (calls.size() <= MAX_CALLS) {
            calls.add(call);
        }
    }

    synchronized void add(SavedBatch batch) {
        if (batches.size() <= MAX_BATCHES) {
            batches.add(batch);
        }
    }

    @Override
    public synchronized void found(Finding finding) {
        findings.add(finding.describe());
    }

    @Override
    public synchronized void batchFailed(String reason) {
        resets.add(reason);
    }

    synchronized Calls calls(boolean areCallbacks) {
        checkComplete(calls, MAX_CALLS, "calls");
        return new Calls(
                calls.stream().filter(call -> call.isCallback() == areCallbacks).toList());
    }

    synchronized List<Batch> batches() {
        checkComplete(batches, MAX_BATCHES, "batches");
        return batches.stream().map(saved -> new Batch(saved.commands())).toList();
    }

    synchronized List<String> resets() {
        return List.copyOf(resets);
    }

    synchronized List<String> takeFindings() {
        List<String> taken = List.copyOf(findings);
        findings.clear();
        return taken;
    }

    synchronized void clear() {
        calls.clear();
        batches.clear();
        resets.clear();
    }

    private static void checkComplete(List<?> kept, int most, String what) {
        if (kept.size() > most) {
            throw new IllegalStateException(
                    "More than " + most + " " + what + " were made; call clearHistory() before those that matter");
        }
    }
}
