package org.cruller.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;

/** A context with a queue, a kernel and a buffer. A test fails if it hangs or breaks the driver's contract. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OnFakeDevice {
    static final NdRange ONE = NdRange.of(1);

    final FakeDriver driver = new FakeDriver();
    final Device device = Device.open(driver, new FakeCompiler(), Map.of());
    final Context context = device.createContext();
    final CommandQueue queue = context.createQueue();
    final Program program = context.buildProgram("source", "-DN=4");
    final Kernel step = program.createKernel("step");
    final Buffer digits = context.createBuffer(new int[1]);

    @AfterEach
    void closeDevice() {
        driver.pause(false);
        device.close();
        assertThat(driver.misuses()).isEmpty();
    }

    /** Launches {@code step}, which appends {@code digit} to {@link #digits}. */
    Event append(CommandQueue on, int digit, Event... waitFor) {
        return on.enqueue(step.setArguments(digits, digit), ONE, waitFor);
    }

    int firstInt(Buffer buffer) {
        int[] value = new int[1];
        queue.read(buffer, value);
        return value[0];
    }

    /** The status that an event ends with, learnt without any call that would drive it there. */
    static CompletableFuture<Integer> endOf(Event event) {
        CompletableFuture<Integer> end = new CompletableFuture<>();
        event.onStatus(Event.COMPLETE, end::complete);
        return end;
    }

    static void assertRefused(ErrorCode code, String cause, Executable call) {
        OpenClException refusal = assertThrows(OpenClException.class, call);
        assertThat(refusal.code()).as(refusal.getMessage()).isEqualTo(code);
        assertThat(refusal).hasMessageContaining(cause);
    }
}
