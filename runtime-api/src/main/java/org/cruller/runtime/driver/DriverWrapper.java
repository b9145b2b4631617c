package org.cruller.runtime.driver;

import java.util.Map;

/**
 * Puts a driver of your own around the one that a {@link DriverProvider} opened. The runtime finds wrappers with
 * {@link java.util.ServiceLoader}, and applies each. {@link Interceptor} makes one that covers every callback.
 */
public interface DriverWrapper {
    /** Returns the driver for the runtime to use, which takes over {@code driver}. */
    Driver wrap(Driver driver, Map<String, String> environment);
}
