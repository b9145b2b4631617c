package org.cruller.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.driver.DriverException;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Fails each driver call of a workload in turn. Every event must end, every callback fire, and nothing be left. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FailureSweepTest {
    static Stream<Throwable> failures() {
        return Stream.of(
                new DriverException(DriverException.Reason.OUT_OF_MEMORY, "injected"),
                new IllegalStateException("injected"),
                new OutOfMemoryError("injected"));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void shouldSurviveTheFailureOfAnyCall(Throwable failure) {
        Thread.currentThread()
                .setUncaughtExceptionHandler((_, thrown) -> assertThat(thrown).isSameAs(failure));
        List<String> calls = new Workload().run(-1, failure);
        assertThat(calls).hasSizeGreaterThan(60);
        for (int failing = 0; failing < calls.size(); failing++) {
            new Workload().run(failing, failure);
        }
    }

    private static final class Workload {
        private final FakeDriver driver = new FakeDriver();
        private final List<Resource> made = new ArrayList<>();
        private final List<CompletableFuture<Integer>> ends = new ArrayList<>();

        List<String> run(int failing, Throwable failure) {
            try (Device device = Device.open(driver, new FakeCompiler(), Map.of())) {
                device.setOutput(OutputStream.nullOutputStream());
                driver.failCall(failing, failure);
                Context context = keep(device.createContext());
                UserEvent gate = context.createUserEvent();
                try {
                    enqueueAll(context, gate);
                } catch (OpenClException refusal) {
                    assertThat(refusal).hasRootCause(failure);
                }
                gate.complete();
                assertThat(ends).allSatisfy(end -> assertThat(end.join()).isLessThanOrEqualTo(Event.COMPLETE));
                made.forEach(Resource::release);

                List<String> calls = driver.takeCalls();
                String failed = "call " + failing + " of " + calls;
                assertThat(driver.openObjects()).as(failed).isZero();
                assertThat(driver.misuses()).as(failed).isEmpty();
                assertThat(made).as(failed).allMatch(Resource::isDestroyed);
                return calls;
            }
        }

        private void enqueueAll(Context context, UserEvent gate) {
            CommandQueue plain = keep(context.createQueue());
            CommandQueue profiled = keep(context.createQueue(CommandQueue.Property.PROFILING));
            Program program = keep(context.buildProgram(""));
            program.createKernels().forEach(this::keep);
            Buffer copied = keep(context.createBuffer(new int[64]));
            Buffer shared = keep(context.createBuffer(
                    Set.of(MemoryFlag.USE_HOST_PTR), 256, Arena.ofAuto().allocate(256)));
            Image image = keep(context.createImage(
                    Set.of(MemoryFlag.COPY_HOST_PTR),
                    new ImageFormat(ImageFormats.R, ImageFormats.FLOAT),
                    ImageShape.of2D(8, 8),
                    MemorySegment.ofArray(new float[64])));
            Kernel step = keep(program.createKernel("step")).setArguments(keep(copied.createSubBuffer(128, 4)), 1);
            MemorySegment host = MemorySegment.ofArray(new int[64]);

            Event first = watch(profiled.enqueue(step, NdRange.of(1)));
            Event fill = watch(plain.enqueueFill(shared, host.asSlice(0, 4), 0, 256, first, gate));
            watch(plain.enqueue(keep(program.createKernel("greet")), NdRange.of(1)));
            watch(profiled.enqueueCopy(shared, copied, 0, 0, 256, fill));
            watch(profiled.enqueue(step, NdRange.of(1)));
            watch(plain.enqueueCopyBufferToImage(copied, image, 0, Size3.ZERO, image.extent()));
            Mapping mapping = profiled.enqueueMap(copied, false, MapAccess.READ, 0, 4);
            watch(mapping.event());
            watch(profiled.enqueueUnmap(mapping));
            watch(plain.enqueueWrite(copied, false, 0, host));
            watch(profiled.enqueueRead(copied, false, 0, host, watch(plain.enqueueMarker())));
        }

        private <R extends Resource> R keep(R resource) {
            made.add(resource);
            return resource;
        }

        private Event watch(Event event) {
            ends.add(OnFakeDevice.endOf(event));
            return event;
        }
    }
}
