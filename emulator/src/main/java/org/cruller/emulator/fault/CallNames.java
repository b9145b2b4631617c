package org.cruller.emulator.fault;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cruller.intel.drm.Ioctl;
import org.cruller.runtime.driver.Callback;

/** How a fault names the calls that it is for. */
final class CallNames {
    static final String ANY_IOCTL = "ioctl";
    static final String ANY_CALLBACK = "callback";

    private CallNames() {}

    static void check(String pattern) {
        if (!isOnNode(pattern) && Callback.allNames().stream().noneMatch(name -> matchesCallback(pattern, name))) {
            throw new IllegalArgumentException("'" + pattern
                    + "' is no callback, ioctl or kind of fault. The callbacks are "
                    + String.join(", ", Callback.allNames()) + ". The ioctls are " + String.join(", ", nodeCalls()));
        }
    }

    static boolean isOnNode(String pattern) {
        return pattern.equals(ANY_IOCTL) || nodeCalls().contains(pattern);
    }

    static boolean matchesNodeCall(String pattern, String name) {
        return pattern.equals(ANY_IOCTL) || pattern.equals(name);
    }

    static boolean matchesCallback(String pattern, String name) {
        return pattern.equals(ANY_CALLBACK) || pattern.equals(name) || name.endsWith("." + pattern);
    }

    private static List<String> nodeCalls() {
        List<String> names =
                new ArrayList<>(Arrays.stream(Ioctl.values()).map(Ioctl::name).toList());
        names.addAll(List.of("mmap", "munmap"));
        return names;
    }
}
