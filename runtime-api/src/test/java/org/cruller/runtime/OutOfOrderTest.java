package org.cruller.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class OutOfOrderTest extends OnFakeDevice {
    private final CommandQueue unordered = context.createQueue(CommandQueue.Property.OUT_OF_ORDER);
    private final UserEvent gate = context.createUserEvent();

    @Test
    void shouldLetCommandsPassOneThatWaits() {
        Event held = append(unordered, 1, gate);
        append(unordered, 2, held);
        append(unordered, 3).await();

        gate.complete();
        unordered.finish();

        assertThat(firstInt(digits)).isEqualTo(312);
    }

    @Test
    void shouldKeepLaterCommandsBehindABarrierButNotAMarker() {
        append(unordered, 1, gate);
        Event marker = unordered.enqueueMarker();
        append(unordered, 2).await();
        unordered.enqueueBarrier();
        Event last = append(unordered, 3);
        assertThat(List.of(marker.status(), last.status())).containsOnly(Event.QUEUED);

        gate.complete();

        assertThat(endOf(last).join()).isEqualTo(Event.COMPLETE);
        assertThat(firstInt(digits)).isEqualTo(213);
    }

    @Test
    void shouldMakeABarrierWithAListWaitForThatListAlone() {
        UserEvent other = context.createUserEvent();
        append(unordered, 1, gate);
        unordered.enqueueBarrier(other);
        Event behind = append(unordered, 2);

        other.complete();
        behind.await();

        assertThat(firstInt(digits)).isEqualTo(2);
    }

    @Test
    void shouldFailOnlyTheCommandsThatWaitForAFailure() {
        Event held = append(unordered, 1, gate);
        Event marker = unordered.enqueueMarker();

        gate.setStatus(-1);

        assertThat(marker.awaitStatus()).isEqualTo(Event.COMPLETE);
        assertThat(held.status()).isEqualTo(ErrorCode.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.value());
    }

    @Test
    void shouldEndALongChainThatCrossesQueues() {
        List<CommandQueue> queues = List.of(unordered, queue, context.createQueue(CommandQueue.Property.OUT_OF_ORDER));
        Event last = gate;
        for (int i = 0; i < 3000; i++) {
            last = queues.get(i % 3).enqueueMarker(last);
        }

        gate.complete();

        assertThat(last.awaitStatus()).isEqualTo(Event.COMPLETE);
    }

    @Test
    void shouldEndWaitingCommandsWhenTheDeviceCloses() {
        Event held = append(unordered, 2, append(unordered, 1, gate));

        device.close();

        assertThat(held.status()).isNegative();
    }
}
