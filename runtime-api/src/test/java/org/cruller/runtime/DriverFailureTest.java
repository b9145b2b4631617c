package org.cruller.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cruller.runtime.driver.DriverException.Reason.DEVICE_LOST;
import static org.cruller.runtime.driver.DriverException.Reason.EXECUTION_FAILED;
import static org.cruller.runtime.driver.DriverException.Reason.OUT_OF_MEMORY;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.util.concurrent.CompletableFuture;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DriverFailureTest extends OnFakeDevice {
    @ParameterizedTest
    @ValueSource(strings = {"newGpgpu", "setKernel", "bindBuffer", "setUpState", "walker"})
    void shouldRefuseALaunchThatCannotBeSetUp(String callback) {
        driver.failNext(callback, OUT_OF_MEMORY);
        assertRefused(
                ErrorCode.OUT_OF_RESOURCES, "kernel step failed: injected into " + callback, () -> append(queue, 1));
        append(queue, 2);
        assertThat(firstInt(digits)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flush", "sync"})
    void shouldFailTheEventOfALaunchThatDoesNotRun(String callback) {
        driver.failNext(callback, EXECUTION_FAILED);
        Event launch = append(queue, 1);
        assertThat(endOf(launch).join()).isEqualTo(ErrorCode.OUT_OF_RESOURCES.value());
        assertThat(launch.failure()).hasMessageContaining("Kernel step failed: injected into " + callback);
    }

    @Test
    void shouldThrowAnUnseenFailureFromTheNextWaitOnly() {
        driver.failNext("flush", EXECUTION_FAILED);
        append(queue, 1);
        append(queue, 2);
        assertRefused(ErrorCode.OUT_OF_RESOURCES, "Kernel step failed", () -> firstInt(digits));
        assertThat(firstInt(digits)).isEqualTo(2);
    }

    @Test
    void shouldNotThrowAFailureThatTheProgramHasSeen() {
        driver.failNext("flush", EXECUTION_FAILED);
        assertThat(append(queue, 1).awaitStatus()).isNegative();
        assertThat(firstInt(digits)).isZero();
    }

    @Test
    void shouldTellTheContextsErrorHandler() {
        CompletableFuture<String> message = new CompletableFuture<>();
        Context watched = device.createContext(message::complete);
        driver.failNext("sync", DEVICE_LOST);
        watched.createQueue()
                .enqueue(watched.buildProgram("").createKernel("fixed"), NdRange.of(8, 2))
                .awaitStatus();
        assertThat(message.join()).isEqualTo("Kernel fixed failed: injected into sync (CL_OUT_OF_RESOURCES)");
    }

    @Test
    void shouldGiveMemoryItsOwnErrorCodes() {
        driver.failNext("alloc", OUT_OF_MEMORY);
        assertRefused(ErrorCode.MEM_OBJECT_ALLOCATION_FAILURE, "no room for 64 bytes", () -> context.createBuffer(64));
        driver.failNext("map", OUT_OF_MEMORY);
        assertRefused(
                ErrorCode.MAP_FAILURE, "injected into map", () -> queue.enqueueMap(digits, true, MapAccess.READ, 0, 4));
    }

    @Test
    void shouldCloseADriverThatDoesNotOpen() {
        Driver broken = mock();
        when(broken.info()).thenThrow(new DriverException(DEVICE_LOST, "unplugged"));
        assertRefused(ErrorCode.OUT_OF_RESOURCES, "Opening the device failed: unplugged", () -> Device.open(broken));
        verify(broken).close();
    }
}
