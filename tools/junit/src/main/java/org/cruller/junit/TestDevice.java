package org.cruller.junit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.cruller.emulator.EmulatorProvider;
import org.cruller.emulator.TestBench;
import org.cruller.emulator.fault.Faults;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverWrapper;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assertions;

/** One test's emulated device, and all that it has seen. It opens when it is first used. Thread-safe. */
public final class TestDevice implements AutoCloseable {
    /** An endless kernel fails its test, where it would hang the build. */
    private static final Map<String, String> DEFAULTS = Map.of("CRULLER_TIMEOUT", "60");

    private final TestBench bench;
    private final Faults faults;
    private final Recording recording = new Recording();
    private final Leaks leaks = new Leaks();
    private @Nullable Device device;
    private @Nullable Context context;
    private @Nullable CommandQueue queue;

    /** Takes variables on top of the process's. */
    public TestDevice(Map<String, String> variables) {
        Map<String, String> environment = new HashMap<>(DEFAULTS);
        environment.putAll(System.getenv());
        environment.putAll(variables);
        bench = TestBench.fromEnvironment(environment);
        faults = bench.faults();
        bench.watchCalls(recording::add);
        bench.watchCalls(leaks::note);
        bench.watchBatches(recording::add);
    }

    /** Puts a driver of your own between the runtime and the device, and returns it. This opens the device. */
    public synchronized <D extends Driver> D wrapDriver(Function<Driver, D> wrapper) {
        if (device != null) {
            throw new IllegalStateException(
                    "The device is already open: wrap its driver before anything takes its device, context or queue");
        }
        D wrapped = wrapper.apply(openDriver());
        open(wrapped);
        return wrapped;
    }

    public synchronized Device device() {
        return device != null ? device : open(openDriver());
    }

    /** A context that is released for the test. */
    public synchronized Context context() {
        context = context != null ? context : device().createContext();
        return context;
    }

    /** An in-order queue of {@link #context} that is released for the test. */
    public synchronized CommandQueue queue() {
        queue = queue != null ? queue : context().createQueue();
        return queue;
    }

    public Faults faults() {
        return faults;
    }

    /** The callbacks that have returned so far. */
    public Calls callbacks() {
        return recording.calls(true);
    }

    /** The ioctls, with {@code mmap} and {@code munmap}, that have returned so far. */
    public Calls ioctls() {
        return recording.calls(false);
    }

    /** The batches that have started so far. */
    public List<Batch> batches() {
        return recording.batches();
    }

    /** Why each batch that ended in a reset did so. */
    public List<String> resets() {
        return recording.resets();
    }

    /** Forgets the calls, batches and resets so far, such as those of setting up. */
    public void clearHistory() {
        recording.clear();
    }

    /** The findings so far, which then no longer fail the test. */
    public List<String> takeFindings() {
        return recording.takeFindings();
    }

    /** Closes the device, and throws an {@link AssertionError} if there is a leak or a finding. */
    @Override
    public void close() {
        close(true);
    }

    synchronized void close(boolean mindsLeaks) {
        if (device == null) {
            return;
        }
        if (queue != null) {
            queue.close();
        }
        if (context != null) {
            context.close();
        }
        List<String> leaked = mindsLeaks ? leaks() : List.of();
        faults.clear();
        device.close();
        List<String> problems = new ArrayList<>(takeFindings());
        problems.addAll(leaked);
        if (!problems.isEmpty()) {
            Assertions.fail(String.join("\n", problems));
        }
    }

    List<String> leaks() {
        return leaks.settle();
    }

    private Driver openDriver() {
        return DriverWrapper.applyAll(
                EmulatorProvider.open(bench, recording), TestDevice.class.getClassLoader(), bench.environment());
    }

    private Device open(Driver driver) {
        device = Device.open(driver, null, bench.environment());
        device.addListener(leaks);
        device.setFindingHandler(recording::found);
        return device;
    }
}
