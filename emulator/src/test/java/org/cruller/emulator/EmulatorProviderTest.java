package org.cruller.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.ServiceLoader;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmulatorProviderTest {
    @Test
    void shouldBeFoundAndOpenADeviceWithTheThreadsAskedFor() {
        DriverProvider provider =
                ServiceLoader.load(DriverProvider.class).findFirst().orElseThrow();

        try (Driver driver = provider.open(Map.of("CRULLER_THREADS", " 3 "))) {
            assertThat(driver.info().computeUnits()).isEqualTo(3);
            assertThat(driver.info().name()).contains("emulated");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "two", "1025", "99999999999"})
    void shouldNameABadThreadCount(String setting) {
        assertThatThrownBy(() -> new EmulatorProvider().open(Map.of("CRULLER_THREADS", setting)))
                .hasMessage("CRULLER_THREADS must be a number from 1 to 1024, not \"%s\"", setting);
    }
}
