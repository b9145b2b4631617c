package org.cruller.runtime;

import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.cruller.backend.ProgramCompiler;
import org.cruller.backend.abi.Extensions;
import org.cruller.backend.exec.Finding;
import org.cruller.backend.frontend.ClangCompiler;
import org.cruller.backend.gen9.zebin.Gen9Compiler;
import org.cruller.backend.gen9.zebin.Gen9Mode;
import org.cruller.runtime.driver.DeviceInfo;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverProvider;
import org.jspecify.annotations.Nullable;

/** An open device. Devices share nothing, so each test may have its own. All of the API is thread-safe. */
public final class Device implements AutoCloseable {
    private final Driver driver;
    private final DeviceInfo info;
    private final DeviceLimits limits;
    private final Map<String, String> environment;
    private final boolean isRepeatable;
    private final boolean sharesHostMemory;
    private final boolean runsGen9Code;
    private final Scheduler scheduler = new Scheduler();
    private final Callbacks callbacks = new Callbacks();
    private final Listeners listeners = new Listeners(scheduler);
    private final HostViews views = new HostViews();
    private final @Nullable HostChecks checks;
    private @Nullable FindingLog findings;
    private volatile @Nullable OutputStream output;
    private @Nullable SharedBuffers sharedBuffers;
    private @Nullable ProgramCompiler compiler;
    private volatile boolean driverClosed;

    private Device(Driver driver, @Nullable ProgramCompiler compiler, Map<String, String> environment) {
        this.driver = driver;
        this.info = driver.info();
        this.sharesHostMemory = driver.sharesHostMemory();
        this.runsGen9Code = Gen9Mode.isAskedFor(environment);
        if (runsGen9Code && !sharesHostMemory) {
            throw new OpenClException(ErrorCode.DEVICE_NOT_AVAILABLE, "A remote device does not run Gen9 code");
        }
        this.limits = DeviceLimits.of(info, runsGen9Code);
        this.compiler = compiler;
        this.environment = environment;
        checks = "1".equals(environment.get(Finding.CHECK_VARIABLE)) ? new HostChecks(this) : null;
        if (checks != null) {
            // So that bad settings fail at once, and a run with no finding still leaves its file.
            findings = new FindingLog(environment);
        }
        this.isRepeatable =
                environment.getOrDefault("CRULLER_REPEATABLE", "").strip().equals("1");
    }

    /** Opens the device of the first driver on the class path, configured by the process's environment. */
    public static Device open() {
        return open(System.getenv());
    }

    /** Opens the device of the first driver on the class path, configured by these variables alone. */
    public static Device open(Map<String, String> environment) {
        return open(Drivers.open(null, environment), null, environment);
    }

    /** As {@link #open(Map)}, with the driver of this provider. The user's wrappers are put around it as usual. */
    public static Device open(DriverProvider provider, Map<String, String> environment) {
        return open(Drivers.open(provider, environment), null, environment);
    }

    /** Opens a device on {@code driver}, which it closes with itself. */
    public static Device open(Driver driver) {
        return open(driver, null, System.getenv());
    }

    /**
     * Opens a device on {@code driver}, which it closes with itself.
     *
     * @param compiler null for Cruller's own
     * @param environment the variables that configure the compiler and the listeners
     */
    public static Device open(Driver driver, @Nullable ProgramCompiler compiler, Map<String, String> environment) {
        try {
            Device device = new Device(driver, compiler, environment);
            for (RuntimeListener listener : services(RuntimeListener.class)) {
                device.addListener(listener);
            }
            return device;
        } catch (Throwable e) {
            driver.close();
            throw OpenClException.from("Opening the device", e);
        }
    }

    /** A thread that a C host attached has no context class loader, so services are found through our own. */
    private static <S> ServiceLoader<S> services(Class<S> type) {
        return ServiceLoader.load(type, Device.class.getClassLoader());
    }

    public DeviceInfo info() {
        return info;
    }

    public DeviceLimits limits() {
        return limits;
    }

    /** False for a remote device, which has no shared virtual memory, and whose mappings are copies. */
    public boolean sharesHostMemory() {
        return sharesHostMemory;
    }

    /** The names of the OpenCL extensions that work. */
    public List<String> extensions() {
        return runsGen9Code ? Gen9Mode.EXTENSIONS : Extensions.NAMES;
    }

    /** Whether kernels are built by Intel's compiler, as {@code CRULLER_GEN9} and {@code CRULLER_DEVICE} ask. */
    public boolean runsGen9Code() {
        return runsGen9Code;
    }

    /** The variables that the device was opened with. */
    public Map<String, String> environment() {
        return environment;
    }

    /** The device's clock in nanoseconds, the one that profiling times are on. */
    public long timestamp() {
        checkOpen();
        try {
            return driver.timestamp();
        } catch (Throwable e) {
            throw OpenClException.from("Reading the device's clock", e);
        }
    }

    public Context createContext() {
        return createContext(null);
    }

    /** Makes a context whose {@code errorHandler} is told, in words, of each command that the device fails to run, and each fault in a kernel.
     * It hears of a fault before the launch ends, so it must not wait for commands. */
    public Context createContext(@Nullable Consumer<String> errorHandler) {
        checkOpen();
        Context context = new Context(this, errorHandler);
        listeners.contextCreated(context);
        return context;
    }

    public void addListener(RuntimeListener listener) {
        if (listener.attach(this)) {
            listeners.add(listener);
        }
    }

    public void removeListener(RuntimeListener listener) {
        listeners.remove(listener);
    }

    /** Whether a binding should time its functions for {@link #notifyCall}. */
    public boolean observesCalls() {
        return listeners.observeCommands();
    }

    /** Tells listeners that a binding's function, which began at that {@link System#nanoTime}, returns now. */
    public void notifyCall(String function, long start, int status) {
        listeners.callReturned(function, start, status);
    }

    /** Where kernels' {@code printf} and reports go: {@link System#out} unless it was set. */
    public OutputStream output() {
        OutputStream chosen = output;
        return chosen == null ? System.out : chosen;
    }

    /** Sets {@link #output}. Each launch's text is one write and a flush, from any thread. */
    public void setOutput(OutputStream output) {
        this.output = output;
    }

    /** Whether {@code CRULLER_CHECK} has turned the checks on. */
    public boolean hasChecks() {
        return checks != null;
    }

    /** Gives findings to {@code handler}, on any thread, in place of printing them on {@link System#err}. */
    public void setFindingHandler(Consumer<Finding> handler) {
        findings().setHandler(handler);
    }

    /** Passes on a finding, and says whether it did: those that {@code CRULLER_SUPPRESS} names are dropped. */
    public boolean report(Finding finding) {
        return findings().add(finding);
    }

    /** The shared buffers that the program has not released. */
    public synchronized List<Buffer> sharedBuffersInUse() {
        return sharedBuffers == null ? List.of() : sharedBuffers.inUse();
    }

    /**
     * Lets listeners print their reports. A C host's {@code exit} runs no shutdown hook of the JVM, so a binding calls
     * this from {@code atexit}. It tears nothing down and waits for nothing.
     */
    public void notifyExit() {
        listeners.detachAll();
    }

    /** Finishes all commands, fails those that wait for a user event, lets listeners report, and frees the rest. */
    @Override
    public void close() {
        if (scheduler.close()) {
            listeners.detachAll();
            driverClosed = true;
            try {
                views.closeAll();
                if (checks != null) {
                    checks.close();
                }
                driver.close();
                freeSharedBuffers();
            } catch (Throwable e) {
                throw OpenClException.from("Closing the device", e);
            }
        }
    }

    void checkOpen() {
        if (scheduler.isClosed()) {
            throw new OpenClException(ErrorCode.INVALID_DEVICE, "The device has been closed");
        }
    }

    /** Closes a buffer, unless the driver has already freed it along with all the others. */
    void free(DriverBuffer buffer) {
        if (!driverClosed) {
            buffer.close();
        }
    }

    /** Made at the first build, so that a program that only lists devices does not load it. */
    synchronized ProgramCompiler compiler() {
        if (compiler == null) {
            compiler = runsGen9Code
                    ? Gen9Compiler.fromEnvironment(environment)
                    : ClangCompiler.fromEnvironment(environment);
        }
        return compiler;
    }

    synchronized SharedBuffers sharedBuffers() {
        if (sharedBuffers == null) {
            sharedBuffers = new SharedBuffers();
        }
        return sharedBuffers;
    }

    private synchronized void freeSharedBuffers() {
        if (sharedBuffers != null) {
            sharedBuffers.freeAll();
        }
    }

    private synchronized FindingLog findings() {
        if (findings == null) {
            findings = new FindingLog(environment);
        }
        return findings;
    }

    @Nullable
    HostChecks checks() {
        return checks;
    }

    HostViews views() {
        return views;
    }

    Driver driver() {
        return driver;
    }

    /** Whether each command ends within its enqueue, so that the order of callbacks does not depend on timing. */
    boolean isRepeatable() {
        return isRepeatable;
    }

    Scheduler scheduler() {
        return scheduler;
    }

    Callbacks callbacks() {
        return callbacks;
    }

    Listeners listeners() {
        return listeners;
    }
}
