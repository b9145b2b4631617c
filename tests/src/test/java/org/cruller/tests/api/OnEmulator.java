package org.cruller.tests.api;

import java.util.HashMap;
import java.util.Map;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.Kernel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test its own device, over the real driver, emulator and compiler. Only a hang reaches the time limit. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OnEmulator {
    /** Appends a decimal digit, so the value tells which launches ran, in what order and with what arguments. */
    static final String APPEND = "kernel void append(global int *p, int digit) { *p = 10 * *p + digit; }";

    final Device device = Device.open();
    final Context context = device.createContext();
    final CommandQueue queue = context.createQueue();

    @AfterEach
    void closeDevice() {
        device.close();
    }

    /** Another device, with these variables set. */
    static Device open(String... namesAndValues) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        for (int i = 0; i < namesAndValues.length; i += 2) {
            environment.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return Device.open(environment);
    }

    Kernel kernel(String source) {
        return context.buildProgram(source).createKernels().getFirst();
    }

    int[] ints(Buffer buffer) {
        int[] values = new int[Math.toIntExact(buffer.size() / Integer.BYTES)];
        queue.read(buffer, values);
        return values;
    }
}
