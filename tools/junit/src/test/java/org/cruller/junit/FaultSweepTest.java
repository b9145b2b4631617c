package org.cruller.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.util.Map;
import org.cruller.runtime.Device;
import org.cruller.runtime.OpenClException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fails each callback, ioctl and batch of each workload in turn, from the opening of the device to its closing. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FaultSweepTest {
    private static final String[] FAULTS = {
        "callback=ENOMEM@%d", "ioctl=ENOMEM@%d", "ioctl=EIO@%d+", "hang=1us@%d", "lost@%d"
    };

    /** The runtime reports a failed release as uncaught, since no caller could act on it. */
    @BeforeAll
    static void silenceInjectedFailures() {
        Thread.setDefaultUncaughtExceptionHandler((_, thrown) -> {
            if (!String.valueOf(thrown.getMessage()).contains("injected")) {
                throw new AssertionError(thrown);
            }
        });
    }

    @AfterAll
    static void restoreHandler() {
        Thread.setDefaultUncaughtExceptionHandler(null);
    }

    @ParameterizedTest
    @EnumSource
    void shouldEndEveryEventAndLeaveNothing(Workload.Kind kind) {
        int runs = 0;
        for (String fault : FAULTS) {
            int n = 1;
            while (strikes(kind, fault.formatted(n))) {
                n++;
            }
            assertThat(n).as(fault).isGreaterThan(fault.matches("(hang|lost).*") ? 1 : 15);
            runs += n - 1;
        }
        System.out.println("The sweep of " + kind + " made " + runs + " runs with a fault");
    }

    private static boolean strikes(Workload.Kind kind, String fault) {
        TestDevice gpu = new TestDevice(Map.of("CRULLER_FAULT", fault, "CRULLER_THREADS", "1"));
        try (Device device = gpu.device()) {
            device.setOutput(OutputStream.nullOutputStream());
            boolean hasSucceeded = succeeds(device, kind, fault);
            assertThat(hasSucceeded || gpu.faults().strikes() > 0).as(fault).isTrue();
            if (gpu.faults().strikes() > 0) {
                gpu.faults().clear();
                assertThat(succeeds(device, Workload.Kind.ONE_LAUNCH, fault))
                        .as("another context after %s", fault)
                        .isTrue();
            }
            assertThat(gpu.leaks()).as(fault).isEmpty();
        } catch (RuntimeException openingOrClosing) {
            assertThat(openingOrClosing).as(fault).hasMessageContaining("failed with E");
        }
        assertThat(gpu.takeFindings()).as(fault).isEmpty();
        assertReleased(gpu.ioctls(), fault);
        return gpu.faults().strikes() > 0;
    }

    private static boolean succeeds(Device device, Workload.Kind kind, String fault) {
        try (Workload workload = new Workload(device)) {
            boolean isEnqueued = false;
            try {
                workload.enqueue(kind);
                isEnqueued = true;
            } catch (OpenClException refusal) {
                assertThat(refusal.code().name())
                        .as(fault)
                        .isIn("OUT_OF_RESOURCES", "MEM_OBJECT_ALLOCATION_FAILURE", "MAP_FAILURE");
            }
            boolean hasSucceeded = workload.run() && isEnqueued;
            if (hasSucceeded) {
                assertThat(workload.answer()).as(fault).isEqualTo(kind.answer);
            }
            return hasSucceeded;
        }
    }

    /** The driver has asked the node to take back each thing that it got. */
    private static void assertReleased(Calls ioctls, String fault) {
        assertThat(ioctls.named("GEM_CLOSE").all())
                .as(fault)
                .hasSize(successes(ioctls, "GEM_CREATE") + successes(ioctls, "GEM_USERPTR"));
        assertThat(ioctls.named("munmap").all()).as(fault).hasSize(successes(ioctls, "mmap"));
        assertThat(ioctls.named("GEM_CONTEXT_DESTROY").all())
                .as(fault)
                .hasSize(successes(ioctls, "GEM_CONTEXT_CREATE"));
    }

    private static int successes(Calls calls, String name) {
        return calls.named(name).all().size() - calls.named(name).failed().all().size();
    }
}
