package org.cruller.runtime.driver;

import java.util.Map;
import java.util.ServiceLoader;

/**
 * Puts a driver of your own around the one that a {@link DriverProvider} opened. The runtime finds wrappers with
 * {@link ServiceLoader}, and applies each. {@link Interceptor} makes one that covers every callback.
 */
public interface DriverWrapper {
    /** Returns the driver for the runtime to use, which takes over {@code driver}. */
    Driver wrap(Driver driver, Map<String, String> environment);

    /** Applies the wrappers that a loader has, the first one innermost. If one fails, the driver is closed. */
    static Driver applyAll(Driver opened, ClassLoader loader, Map<String, String> environment) {
        Driver driver = opened;
        try {
            for (DriverWrapper wrapper : ServiceLoader.load(DriverWrapper.class, loader)) {
                driver = wrapper.wrap(driver, environment);
            }
            return driver;
        } catch (Throwable e) {
            driver.close();
            throw e;
        }
    }
}
