package org.cruller.emulator;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import org.cruller.backend.exec.HostLoader;
import org.cruller.emulator.fault.Fault;
import org.cruller.emulator.fault.Faults;
import org.cruller.emulator.fault.Quantities;
import org.cruller.emulator.fault.TimeLimit;
import org.cruller.emulator.watch.BatchFolder;
import org.cruller.emulator.watch.Call;
import org.cruller.emulator.watch.CallLog;
import org.cruller.emulator.watch.SettledDrm;
import org.cruller.emulator.watch.WatchedCallbacks;
import org.cruller.emulator.watch.WatchedDrm;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.dump.SavedBatch;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverException;
import org.jspecify.annotations.Nullable;

/**
 * The instruments around one device: its log, batch dumps, faults and time limit. Set them up on one thread, and then
 * open the device. One that is not asked for is not in the way of any call.
 */
public final class TestBench {
    private static final String LOG = "CRULLER_LOG_DRIVER";
    private static final String REPEATABLE = "CRULLER_REPEATABLE";
    private static final String DUMP = "CRULLER_DUMP_BATCHES";
    private static final String FAULT = "CRULLER_FAULT";
    private static final String TIMEOUT = "CRULLER_TIMEOUT";

    private final Map<String, String> environment;
    private final boolean isRepeatable;
    private boolean isSettled;
    private @Nullable Consumer<Call> watcher;
    private @Nullable Faults faults;
    private @Nullable Faults quota;
    private Supervisor supervisor = Supervisor.NONE;

    private TestBench(Map<String, String> environment) {
        this.environment = environment;
        isRepeatable = environment.getOrDefault(REPEATABLE, "").strip().equals("1");
    }

    /** Throws a {@link DriverException} that names a variable whose value will not do. */
    public static TestBench fromEnvironment(Map<String, String> environment) {
        TestBench bench = new TestBench(environment);
        for (String variable : new String[] {FAULT, TIMEOUT, LOG, DUMP}) {
            String value = environment.getOrDefault(variable, "");
            try {
                if (!value.isBlank()) {
                    bench.set(variable, value);
                }
            } catch (IllegalArgumentException | IOException e) {
                throw new DriverException(DriverException.Reason.INVALID_ARGUMENT, variable + ": " + e.getMessage());
            }
        }
        return bench;
    }

    /** The device's faults. They can change while it runs, if this has been called before it was opened. */
    public Faults faults() {
        faults = faults != null ? faults : new Faults();
        return faults;
    }

    /** Has each callback and ioctl told as it returns, on the thread that made it. */
    public void watchCalls(Consumer<Call> another) {
        watcher = watcher == null ? another : watcher.andThen(another);
    }

    /** Has each batch told as it starts. */
    public void watchBatches(Consumer<SavedBatch> batches) {
        supervise(new Supervisor() {
            @Override
            public void batchStarting(SubmittedBatch batch) {
                batches.accept(batch.save());
            }
        });
    }

    /** Has each batch finish within its submission. */
    public void settleBatches() {
        isSettled = true;
    }

    /** As the fault {@code memory} does, but for good, and at no cost to callbacks. */
    public void limitMemory(long bytes) {
        quota = new Faults().add(new Fault.MemoryLimit(bytes));
    }

    public void supervise(Supervisor another) {
        supervisor = Supervisors.join(supervisor, another);
    }

    public Map<String, String> environment() {
        return environment;
    }

    /** An emulated node with the instruments on it. */
    public Drm openNode(int threads, DeviceListener listener) {
        Supervisor all = faults == null ? supervisor : Supervisors.join(supervisor, faults.supervisor());
        return wrap(new EmulatedNode(HostLoader.fromEnvironment(environment), threads, listener, all));
    }

    /** Adds the log and the faults of ioctls, which are all that a node of unknown make can have. */
    public Drm wrap(Drm node) {
        Drm settled = isRepeatable || isSettled ? new SettledDrm(node) : node;
        Drm limited = quota == null ? settled : quota.wrap(settled);
        Drm faulty = faults == null ? limited : faults.wrap(limited);
        return watcher == null ? faulty : new WatchedDrm(faulty, watcher, isRepeatable);
    }

    /** Adds the log and the faults of callbacks. */
    public Driver wrap(Driver driver) {
        Driver faulty = faults == null ? driver : faults.wrap(driver);
        return watcher == null ? faulty : new WatchedCallbacks(watcher, isRepeatable).wrap(faulty);
    }

    private void set(String variable, String value) throws IOException {
        switch (variable) {
            case FAULT -> faults().add(value);
            case TIMEOUT -> supervise(TimeLimit.ofEachLaunch(Quantities.time(value)));
            case DUMP -> watchBatches(new BatchFolder(new File(value)));
            default -> {
                if (!value.equals("0")) {
                    watchCalls(new CallLog(value, isRepeatable));
                }
            }
        }
    }
}
