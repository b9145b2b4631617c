package org.cruller.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.cruller.backend.exec.KernelLoader;
import org.cruller.intel.IntelDriver;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.Gpgpu;
import org.junit.jupiter.api.Test;

class ContextClockTest {
    private static final long PREPARATION_NANOS = 500_000_000;

    private final JavaKernels kernels = new JavaKernels();
    private final AtomicLong preparationBegan = new AtomicLong();
    private final Driver driver = IntelDriver.open(new EmulatedNode(slowLoader(), 1, new Findings()), "test", 1);

    @Test
    void shouldLeaveAKernelsPreparationOutOfItsTimes() {
        try (driver) {
            Gpgpu launch = JavaKernels.flush(driver, kernels.upload(driver, (_, _, _, _, _) -> {}), 1, 0);
            launch.sync();
            assertThat(launch.times().start())
                    .isBetween(preparationBegan.get(), launch.times().end());
        }
    }

    private KernelLoader slowLoader() {
        return heap -> {
            preparationBegan.set(driver.timestamp());
            while (driver.timestamp() < preparationBegan.get() + PREPARATION_NANOS) {
                LockSupport.parkNanos(PREPARATION_NANOS / 10);
            }
            return kernels.load(heap);
        };
    }
}
