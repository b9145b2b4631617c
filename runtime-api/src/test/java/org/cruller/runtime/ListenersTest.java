package org.cruller.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.argThat;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.inOrder;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoMoreInteractions;
import static org.mockito.Mockito.when;

import java.util.ArrayList;
import java.util.List;
import org.cruller.runtime.driver.DriverException;
import org.junit.jupiter.api.Test;
import org.mockito.InOrder;

class ListenersTest extends OnFakeDevice {
    @Test
    void shouldHearOfALaunchUnderItsNameAfterItsProgramHasGone() {
        RuntimeListener listener = observer();
        UserEvent gate = context.createUserEvent();
        append(queue, 1, gate);
        step.close();
        program.build("-DN=5");
        program.close();
        gate.complete();
        queue.finish();
        verify(listener)
                .launchCompleted(
                        eq(context),
                        eq("step"),
                        eq("-DN=4"),
                        argThat(times -> times.end() - times.start() == FakeDriver.LAUNCH_NANOS));
    }

    @Test
    void shouldNotHearOfALaunchThatFails() {
        RuntimeListener listener = observer();
        driver.failNext("sync", DriverException.Reason.EXECUTION_FAILED);
        append(queue, 1).awaitStatus();
        verify(listener, never()).launchCompleted(any(), any(), any(), any());
    }

    @Test
    void shouldDetachOnceAfterTheLastLaunch() {
        RuntimeListener listener = observer();
        Context other = device.createContext();
        other.close();
        append(queue, 1);
        device.close();
        device.notifyExit();
        InOrder order = inOrder(listener);
        order.verify(listener).contextCreated(other);
        order.verify(listener).contextDestroyed(other);
        order.verify(listener).launchCompleted(any(), any(), any(), any());
        order.verify(listener).detach();
        order.verifyNoMoreInteractions();
    }

    @Test
    void shouldHearAtExitOfFinishedLaunchesWithoutWaitingForOthers() {
        RuntimeListener listener = observer();
        append(queue, 1);
        append(queue, 2, context.createUserEvent());
        device.notifyExit();
        InOrder order = inOrder(listener);
        order.verify(listener).launchCompleted(any(), any(), any(), any());
        order.verify(listener).detach();
    }

    @Test
    void shouldKeepWorkingAfterTheHostHasBegunToExit() {
        RuntimeListener listener = observer();
        device.notifyExit();
        verify(listener).detach();
        append(queue, 4);
        assertThat(firstInt(digits)).isEqualTo(4);
        assertThat(driver.lastLaunch().timed).isFalse();
    }

    @Test
    void shouldForgetAListenerThatDoesNotAttach() {
        RuntimeListener listener = mock();
        device.addListener(listener);
        append(queue, 1);
        device.close();
        verify(listener).attach(device);
        verifyNoMoreInteractions(listener);
    }

    @Test
    void shouldNotLetAListenerFailALaunchOrSilenceAnother() {
        List<Throwable> reported = new ArrayList<>();
        Thread.currentThread().setUncaughtExceptionHandler((_, thrown) -> reported.add(thrown));
        RuntimeListener broken = observer();
        doThrow(new IllegalStateException()).when(broken).launchCompleted(any(), any(), any(), any());
        RuntimeListener sound = observer();
        assertThat(append(queue, 1).awaitStatus()).isEqualTo(Event.COMPLETE);
        verify(sound).launchCompleted(any(), any(), any(), any());
        assertThat(reported).hasSize(1);
    }

    private RuntimeListener observer() {
        RuntimeListener listener = mock();
        when(listener.attach(device)).thenReturn(true);
        when(listener.observesLaunches()).thenReturn(true);
        device.addListener(listener);
        return listener;
    }
}
