package org.cruller.intel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.cruller.runtime.driver.ExecutionTimes;
import org.cruller.runtime.driver.Timestamps;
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

        ExecutionTimes times = clock.times(clock.earliestTicks(), new Timestamps(0, node.ticks, 24, 8));

        assertThat(times.start()).isEqualTo(clock.nanos());
        assertThat(times.end() - times.start()).isEqualTo(2000);
    }

    @Test
    void shouldTimeLaunchesAcrossAWrapOfTheContextsCounter() {
        long wrap = 1L << 32;
        ExecutionTimes before = clock.times(0, new Timestamps(wrap - 12, 1200, 12, 1236));
        ExecutionTimes after = clock.times(0, new Timestamps(36, 1260, 48, 1272));

        assertThat(before.end() - before.start()).isEqualTo(2000);
        assertThat(before.followedBy(after))
                .isEqualTo(new ExecutionTimes(
                        103_000,
                        106_000,
                        List.of(
                                new Timestamps(wrap - 12, 1200, wrap + 12, 1236),
                                new Timestamps(wrap + 36, 1260, wrap + 48, 1272))));
    }

    @Test
    void shouldTimeALaunchThatOutlastsTheContextsCounter() {
        ExecutionTimes times = clock.times(0, new Timestamps(0, 0, TICKS_PER_HOUR & 0xffffffffL, TICKS_PER_HOUR));

        assertThat(times.end() - times.start()).isEqualTo(NANOS_PER_HOUR);
        assertThat(times.packets().getFirst().contextEnd()).isEqualTo(TICKS_PER_HOUR);
    }
}
