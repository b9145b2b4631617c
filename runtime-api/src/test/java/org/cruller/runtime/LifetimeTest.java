package org.cruller.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;

class LifetimeTest extends OnFakeDevice {
    @Test
    void shouldCountOnlyTheProgramsReferences() {
        append(queue, 1, context.createUserEvent());
        digits.retain();
        assertThat(digits.referenceCount()).isEqualTo(2);
        digits.release();
        assertThat(List.of(context, queue, program, step, digits)).allMatch(object -> object.referenceCount() == 1);
    }

    @Test
    void shouldRefuseAReleasedObjectWithItsOwnCode() {
        List.of(step, program, digits, queue, context).forEach(Resource::release);
        assertRefused(ErrorCode.INVALID_KERNEL, "This Kernel has been released", () -> step.setArgument(1, 1));
        assertRefused(ErrorCode.INVALID_PROGRAM, "released", program::retain);
        assertRefused(ErrorCode.INVALID_MEM_OBJECT, "released", digits::release);
        assertRefused(ErrorCode.INVALID_COMMAND_QUEUE, "released", queue::finish);
        assertRefused(ErrorCode.INVALID_CONTEXT, "released", context::createQueue);
    }

    @Test
    void shouldNotLetASecondCloseTakeACommandsHold() {
        append(queue, 1, context.createUserEvent());
        digits.close();
        digits.close();
        assertThat(digits.isDestroyed()).isFalse();
    }

    @RepeatedTest(20)
    void shouldFreeAllInAnyOrderOfReleaseWithWorkInFlight(RepetitionInfo repetition) {
        UserEvent gate = context.createUserEvent();
        Event launch = append(queue, 1, gate);
        List<Resource> all = new ArrayList<>(List.of(context, queue, program, step, digits));
        Collections.shuffle(all, new Random(repetition.getCurrentRepetition()));
        all.forEach(Resource::release);
        assertThat(digits.isDestroyed()).isFalse();
        gate.complete();
        launch.await();
        assertThat(all).allMatch(Resource::isDestroyed);
        assertThat(driver.openObjects()).isZero();
    }

    @Test
    void shouldRunDestructorsInTheReleaseThatFollowsAWait() {
        List<String> order = new ArrayList<>();
        digits.onDestroy(() -> order.add("older"));
        digits.onDestroy(() -> order.add("newer"));
        Event launch = append(queue, 1);
        endOf(launch).join();
        digits.release();
        assertThat(order).containsExactly("newer", "older");
    }

    @Test
    void shouldDestroyPartsBeforeTheirOwnersThoughNobodyWaits() {
        List<String> order = new CopyOnWriteArrayList<>();
        CompletableFuture<Void> done = new CompletableFuture<>();
        Buffer part = digits.createSubBuffer(0, 4);
        part.onDestroy(() -> order.add("part"));
        digits.onDestroy(() -> order.add("whole"));
        context.onDestroy(() -> done.complete(null));
        UserEvent gate = context.createUserEvent();
        queue.enqueue(step.setArguments(part, 1), ONE, gate);
        List.of(context, digits, part, step, program, queue).forEach(Resource::release);
        gate.complete();
        done.join();
        assertThat(order).containsExactly("part", "whole");
    }

    @Test
    void shouldFinishAQueueAtItsLastRelease() {
        int[] result = new int[1];
        append(queue, 5);
        queue.enqueueRead(digits, false, 0, MemorySegment.ofArray(result));
        queue.release();
        assertThat(result).containsExactly(5);
        assertThat(queue.isDestroyed()).isTrue();
    }

    @Test
    void shouldNotRunADestructorInsideAnUnrelatedCall() {
        CompletableFuture<String> thread = new CompletableFuture<>();
        digits.onDestroy(() -> thread.complete(Thread.currentThread().getName()));
        UserEvent gate = context.createUserEvent();
        append(queue, 1, gate);
        digits.release();
        gate.complete();
        queue.finish();
        assertThat(thread.join()).isEqualTo("cruller-callbacks");
    }

    @Test
    void shouldKeepALaunchsCodeThroughARebuild() {
        UserEvent gate = context.createUserEvent();
        append(queue, 6, gate);
        step.close();
        program.build("-DN=5");
        gate.complete();
        assertThat(firstInt(digits)).isEqualTo(6);
    }

    @Test
    void shouldLeaveTheDriverAloneOnceTheDeviceIsClosed() {
        driver.takeCalls();
        device.close();
        device.close();
        assertRefused(ErrorCode.INVALID_DEVICE, "closed", () -> append(queue, 1));
        assertRefused(ErrorCode.INVALID_DEVICE, "closed", () -> firstInt(digits));
        assertRefused(ErrorCode.INVALID_DEVICE, "closed", () -> context.createBuffer(4));
        assertRefused(ErrorCode.INVALID_DEVICE, "closed", device::createContext);
        List.of(step, program, digits, queue, context).forEach(Resource::release);
        assertThat(driver.takeCalls()).containsExactly("closeDriver");
    }
}
