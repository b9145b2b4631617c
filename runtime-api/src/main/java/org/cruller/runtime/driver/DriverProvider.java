package org.cruller.runtime.driver;

import java.util.Map;

/** Opens a device. The runtime finds providers with {@link java.util.ServiceLoader}. */
public interface DriverProvider {
    /** Opens a new device, configured by the {@code CRULLER_} variables in {@code environment}. */
    Driver open(Map<String, String> environment);

    /** The runtime takes the first provider for which this agrees with {@link #asksForRemote}. */
    default boolean isRemote() {
        return false;
    }

    static boolean asksForRemote(Map<String, String> environment) {
        return !environment.getOrDefault("CRULLER_REMOTE", "").isBlank();
    }
}
