package org.cruller.tests.fuzz;

import java.util.HashMap;
import java.util.Map;
import org.cruller.runtime.Device;
import org.junit.jupiter.api.Timeout;

/** Only a hang reaches the time limit. */
@Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OnDevice {
    /** Opens a device with these variables, as names and values in turn, on top of the process's. */
    static Device open(String... variables) {
        return Device.open(environment(variables));
    }

    static Map<String, String> environment(String... variables) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        for (int i = 0; i < variables.length; i += 2) {
            environment.put(variables[i], variables[i + 1]);
        }
        return environment;
    }
}
