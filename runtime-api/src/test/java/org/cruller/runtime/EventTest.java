package org.cruller.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cruller.runtime.ErrorCode.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class EventTest extends OnFakeDevice {
    private static final int WAIT_LIST_ERROR = EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.value();

    private final UserEvent gate = context.createUserEvent();
    private final CommandQueue second = context.createQueue();

    @Test
    void shouldShowProgressWithoutWaiting() {
        driver.pause(true);
        Event launch = append(queue, 1);
        Event blocked = append(queue, 2, gate);
        assertThat(launch.status()).isEqualTo(Event.SUBMITTED);
        assertThat(blocked.status()).isEqualTo(Event.QUEUED);
        driver.pause(false);
        // The background thread may be the one that ends the launch.
        while (launch.status() > Event.COMPLETE) {
            Thread.onSpinWait();
        }
        assertThat(launch.status()).isEqualTo(Event.COMPLETE);
        assertThat(blocked.status()).isEqualTo(Event.QUEUED);
    }

    @Test
    void shouldFollowAChainThroughThousandsOfQueues() {
        driver.pause(true);
        Event last = append(queue, 1);
        for (int i = 0; i < 20_000; i++) {
            last = context.createQueue().enqueueMarker(last);
        }
        assertThat(last.status()).isEqualTo(Event.QUEUED);
        driver.pause(false);
        assertThat(last.awaitStatus()).isEqualTo(Event.COMPLETE);
    }

    @Test
    void shouldHoldBackAllThatFollowsAUserEvent() {
        append(queue, 1, gate);
        Event behind = append(queue, 2);
        append(second, 3).await();
        assertThat(behind.status()).isEqualTo(Event.QUEUED);
        gate.complete();
        assertThat(firstInt(digits)).isEqualTo(312);
    }

    @Test
    void shouldOrderCommandsAcrossQueues() {
        Event previous = gate;
        for (int digit = 1; digit <= 6; digit++) {
            previous = append(digit % 2 == 0 ? queue : second, digit, previous);
        }
        gate.complete();
        assertThat(firstInt(digits)).isEqualTo(123456);
    }

    @Test
    void shouldFollowALongChainWithoutDeepRecursion() {
        Event previous = gate;
        for (int i = 0; i < 50_000; i++) {
            previous = (i % 2 == 0 ? queue : second).enqueueMarker(previous);
        }
        gate.complete();
        assertThat(previous.awaitStatus()).isEqualTo(Event.COMPLETE);
    }

    @Test
    void shouldNotStartALaunchBeforeAnEarlierTransfer() {
        append(queue, 1);
        queue.enqueueWrite(digits, false, 0, MemorySegment.ofArray(new int[] {5}));
        append(queue, 2);
        assertThat(firstInt(digits)).isEqualTo(52);
    }

    @Test
    void shouldCopyTheWaitList() {
        Event[] waitFor = {gate};
        Event launch = append(queue, 1, waitFor);
        waitFor[0] = second.enqueueMarker();
        assertThat(launch.status()).isEqualTo(Event.QUEUED);
    }

    @Test
    void shouldRunTransfersThoughNobodyWaits() {
        int[] result = new int[1];
        append(queue, 4, gate);
        CompletableFuture<Integer> read = endOf(queue.enqueueRead(digits, false, 0, MemorySegment.ofArray(result)));
        gate.complete();
        assertThat(read.join()).isEqualTo(Event.COMPLETE);
        assertThat(result).containsExactly(4);
    }

    @Test
    void shouldWakeAWaiterWhenAnotherThreadSetsTheUserEvent() throws InterruptedException {
        append(queue, 8, gate);
        CompletableFuture<Integer> value = new CompletableFuture<>();
        Thread waiter = Thread.ofPlatform().start(() -> value.complete(firstInt(digits)));
        while (waiter.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
        gate.complete();
        assertThat(value.join()).isEqualTo(8);
    }

    @Test
    void shouldFailOnlyWhatWaitsForAFailedEvent() {
        Event direct = append(queue, 1, gate);
        Event indirect = append(second, 2, direct);
        Event unrelated = append(queue, 3);
        gate.setStatus(-1234);
        assertThat(gate.status()).isEqualTo(-1234);
        assertThat(direct.awaitStatus()).isEqualTo(WAIT_LIST_ERROR);
        assertThat(unrelated.awaitStatus()).isEqualTo(Event.COMPLETE);
        assertRefused(EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "was set to -1234", indirect::await);
        assertThat(firstInt(digits)).isEqualTo(3);
    }

    @Test
    void shouldFailABlockingCommandWithItsWaitList() {
        gate.setStatus(-1);
        assertRefused(
                EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                "was set to -1",
                () -> queue.enqueueMap(digits, true, MapAccess.READ, 0, 4, gate));
        assertThat(digits.mapCount()).isZero();
    }

    @Test
    void shouldFailAUserEventThatCanNoLongerBeSet() {
        Event launch = append(queue, 1, gate);
        gate.close();
        assertRefused(EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "released before it was set", launch::await);
    }

    @Test
    void shouldEndAllCommandsWhenTheDeviceCloses() {
        Event free = append(second, 1);
        Event blocked = append(queue, 2, gate);
        device.close();
        assertThat(free.status()).isEqualTo(Event.COMPLETE);
        assertRefused(EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "device was closed", blocked::await);
    }

    @Test
    void shouldCallBackOnceForEachStatusInOrder() {
        List<Integer> seen = new CopyOnWriteArrayList<>();
        Event launch = append(queue, 1, gate);
        launch.onStatus(Event.COMPLETE, seen::add);
        launch.onStatus(Event.RUNNING, seen::add);
        launch.onStatus(Event.SUBMITTED, seen::add);
        CompletableFuture<Integer> end = endOf(launch);
        assertThat(seen).isEmpty();
        gate.complete();
        end.join();
        assertThat(seen).containsExactly(Event.SUBMITTED, Event.RUNNING, Event.COMPLETE);
    }

    @Test
    void shouldCallBackAtOnceForAStatusThatHasPassed() {
        List<Integer> seen = new ArrayList<>();
        queue.enqueueMarker().onStatus(Event.SUBMITTED, seen::add);
        assertThat(seen).containsExactly(Event.SUBMITTED);
    }

    @Test
    void shouldCallBackWithTheErrorAndKeepTheEventUntilThen() {
        CompletableFuture<String> seen = new CompletableFuture<>();
        Event launch = append(queue, 1, gate);
        launch.onStatus(Event.RUNNING, status -> seen.complete(status + " " + launch.isDestroyed()));
        launch.release();
        gate.setStatus(-1);
        assertThat(seen.join()).isEqualTo(WAIT_LIST_ERROR + " false");
    }

    @Test
    void shouldLetACallbackEnqueueAndWait() {
        CompletableFuture<Integer> value = new CompletableFuture<>();
        append(queue, 1, gate).onStatus(Event.COMPLETE, _ -> {
            append(queue, 2);
            value.complete(firstInt(digits));
        });
        gate.complete();
        assertThat(value.join()).isEqualTo(12);
    }

    @Test
    void shouldNotMakeAWaiterWaitForACallback() {
        CompletableFuture<Void> finished = new CompletableFuture<>();
        append(queue, 1, gate).onStatus(Event.COMPLETE, _ -> finished.join());
        gate.complete();
        assertThat(firstInt(digits)).isEqualTo(1);
        finished.complete(null);
    }

    @Test
    void shouldReportACallbackThatThrowsAndRunTheNext() {
        List<Throwable> reported = new ArrayList<>();
        Thread.currentThread().setUncaughtExceptionHandler((_, thrown) -> reported.add(thrown));
        gate.onStatus(Event.COMPLETE, _ -> {
            throw new IllegalStateException("the program's fault");
        });
        CompletableFuture<Integer> next = endOf(gate);
        gate.complete();
        assertThat(next.join()).isEqualTo(Event.COMPLETE);
        assertThat(reported).singleElement().isInstanceOf(IllegalStateException.class);
    }

    @Test
    void shouldRefuseMisuse() {
        Event foreign = device.createContext().createUserEvent();
        Event released = queue.enqueueMarker();
        released.release();
        assertRefused(ErrorCode.INVALID_CONTEXT, "another context", () -> queue.enqueueMarker(foreign));
        assertRefused(ErrorCode.INVALID_EVENT_WAIT_LIST, "released", () -> append(queue, 1, released));
        assertRefused(ErrorCode.INVALID_CONTEXT, "another context", () -> Event.awaitAll(gate, foreign));
        assertRefused(ErrorCode.INVALID_EVENT, "released", () -> Event.awaitAll(released));
        assertRefused(ErrorCode.INVALID_VALUE, "no event", Event::awaitAll);
        assertRefused(ErrorCode.INVALID_VALUE, "not for 3", () -> gate.onStatus(Event.QUEUED, _ -> {}));
        assertRefused(ErrorCode.INVALID_VALUE, "not to 1", () -> gate.setStatus(Event.RUNNING));
        gate.complete();
        assertRefused(ErrorCode.INVALID_OPERATION, "already been set", gate::complete);
    }
}
