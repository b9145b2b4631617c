package org.cruller.intel;

import static org.assertj.core.api.Assertions.assertThat;

import org.cruller.runtime.driver.ExecutionTimes;
import org.junit.jupiter.api.Test;

class DeviceClockTest {
    private static final long TICKS_PER_HOUR = 12_000_000L * 3600;
    private static final long NANOS_PER_HOUR = 3_600_000_000_000L;

    private final FakeNode node = new FakeNode();
    private final DeviceClock clock = new DeviceClock(new I915(node), 12_000_000, () -> node.ticks / 12 * 1000);

    @Test
    void shouldCountWrapsThatNobodySaw() {
        node.ticks = 10 * TICKS_PER_HOUR;

        assertThat(clock.nanos()).isEqualTo(10 * NANOS_PER_HOUR);
    }

    @Test
    void shouldTimeALaunchAcrossAWrap() {
        node.ticks = (1L << 36) - 16;

        ExecutionTimes times = clock.times(clock.earliestTicks(), node.ticks, 8);

        assertThat(times.start()).isEqualTo(clock.nanos());
        assertThat(times.end() - times.start()).isEqualTo(2000);
    }
}
