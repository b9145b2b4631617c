package org.cruller.intel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;

import org.cruller.intel.drm.Ioctl;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.DriverException.Reason;
import org.junit.jupiter.api.AfterEach;

/** The driver on a spied node. Every test ends with a check that closing the driver leaves nothing behind. */
abstract class DriverFixture {
    final FakeNode node = spy(new FakeNode());
    final IntelDriver driver = IntelDriver.open(node, "test", 2);

    @AfterEach
    void checkForLeaks() {
        driver.close();
        assertThat(node.objects).isEmpty();
        assertThat(node.mappings).isEmpty();
        verify(node).close();
    }

    void failNext(Ioctl ioctl, int errno) {
        doReturn(-errno).doCallRealMethod().when(node).ioctl(eq(ioctl.request()), any());
    }

    void verifyCalls(Ioctl ioctl, int count) {
        verify(node, times(count)).ioctl(eq(ioctl.request()), any());
    }

    static void assertFails(Reason reason, String message, Runnable callback) {
        assertThatThrownBy(callback::run)
                .isInstanceOfSatisfying(
                        DriverException.class, e -> assertThat(e.reason()).isEqualTo(reason))
                .hasMessageContaining(message);
    }
}
