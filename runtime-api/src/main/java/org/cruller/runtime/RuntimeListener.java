package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.ir.ProfilingInfo;
import org.cruller.backend.profiling.ProfiledKernel;
import org.cruller.runtime.driver.ExecutionTimes;
import org.jspecify.annotations.Nullable;

/**
 * Observes a device. Each device makes its own instance of the listeners that {@link java.util.ServiceLoader} finds;
 * {@link Device#addListener} adds others. Hooks run on any thread, several at once, and must not wait for commands.
 */
public interface RuntimeListener {
    /** Called first. A listener that returns false hears nothing more and costs nothing. */
    default boolean attach(Device device) {
        return true;
    }

    default void contextCreated(Context context) {}

    default void contextDestroyed(Context context) {}

    /** A build has ended, well or not. The times are by {@link System#nanoTime}. */
    default void programBuilt(Program program, long start, long end) {}

    /** The probes that the listener wants in a kernel, if any. Asked when a program first makes that kernel. */
    default @Nullable ProfilingInfo profilingOf(String kernelName) {
        return null;
    }

    /** A kernel has been given the probes that this and other listeners asked for. */
    default void kernelInstrumented(Program program, ProfiledKernel kernel) {}

    /** One walker of a kernel with probes has run. The buffer is valid during the call. */
    default void profileStored(ProfiledKernel kernel, MemorySegment buffer) {}

    /** Whether launches must be timed for {@link #launchCompleted}. Asked once. */
    default boolean observesLaunches() {
        return false;
    }

    /** An ND-range has run, and its event is about to complete. */
    default void launchCompleted(Context context, String kernelName, String buildOptions, ExecutionTimes times) {}

    /** Whether to hear {@link #commandEnded} and {@link #callReturned}. Asked once. */
    default boolean observesCommands() {
        return false;
    }

    /** A command's event is about to complete or fail. */
    default void commandEnded(EndedCommand command) {}

    /** A function of the C API returns on this thread, with an error code or 0. The times are as a build's. */
    default void callReturned(String function, long start, long end, int status) {}

    /** The time to report: the listener is removed, the device is closed or the process exits. Called once. */
    default void detach() {}
}
