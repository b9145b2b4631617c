package org.cruller.runtime;

import org.cruller.runtime.driver.ExecutionTimes;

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

    /** Whether launches must be timed for {@link #launchCompleted}. Asked once. */
    default boolean observesLaunches() {
        return false;
    }

    /** An ND-range has run, and its event is about to complete. */
    default void launchCompleted(Context context, String kernelName, String buildOptions, ExecutionTimes times) {}

    /** The time to report: the listener is removed, the device is closed or the process exits. Called once. */
    default void detach() {}
}
