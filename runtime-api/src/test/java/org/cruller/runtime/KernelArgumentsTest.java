package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cruller.runtime.ErrorCode.INVALID_ARG_INDEX;
import static org.cruller.runtime.ErrorCode.INVALID_ARG_SIZE;
import static org.cruller.runtime.ErrorCode.INVALID_ARG_VALUE;
import static org.cruller.runtime.ErrorCode.INVALID_KERNEL_ARGS;
import static org.cruller.runtime.ErrorCode.INVALID_MEM_OBJECT;

import java.util.Set;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.backend.abi.Payload;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KernelArgumentsTest extends OnFakeDevice {
    private final Kernel mixed = program.createKernel("mixed");
    private final Image picture = image(MemoryFlag.READ_ONLY);
    private final Sampler sampler = context.createSampler(true, Sampler.Addressing.REPEAT, Sampler.Filter.LINEAR);

    @Test
    void shouldLayOutEachKindOfArgument() {
        mixed.setArguments(picture, sampler, 1.5f, new LocalMemory(200), new LocalMemory(8), new int[] {3, 4});
        queue.enqueue(mixed, ONE);
        FakeDriver.Launch launch = driver.lastLaunch();
        assertThat(launch.payload.asSlice(Payload.ARGUMENTS_OFFSET).toArray(JAVA_INT_UNALIGNED))
                .containsExactly(0x27, Float.floatToIntBits(1.5f), 128, 200, 384, 8, 3, 4);
        assertThat(launch.localBytes).isEqualTo(392);
        assertThat(launch.image.rowPitch()).isEqualTo(12);
    }

    @Test
    void shouldMoveLaterLocalArgumentsWhenAnEarlierOneShrinks() {
        mixed.setLocal(3, 1000);
        mixed.setLocal(4, 8);
        mixed.setLocal(3, 1);
        assertThat(mixed.localBytes()).isEqualTo(264);
    }

    @ParameterizedTest
    @ValueSource(longs = {64 << 10, 1L << 32, Long.MAX_VALUE, -1})
    void shouldRefuseTooMuchLocalMemoryAtEnqueue(long bytes) {
        mixed.setArguments(picture, sampler, 1f, new LocalMemory(bytes), new LocalMemory(bytes), new int[2]);
        assertRefused(ErrorCode.OUT_OF_RESOURCES, "local memory", () -> queue.enqueue(mixed, ONE));
    }

    @Test
    void shouldNameTheArgumentThatIsNotSet() {
        step.setArgument(0, digits);
        assertRefused(
                INVALID_KERNEL_ARGS, "Argument 1 of step (int digit) has not been set", () -> queue.enqueue(step, ONE));
        append(queue, 7);
        assertThat(firstInt(digits)).isEqualTo(7);
    }

    @Test
    void shouldRefuseALaunchWhoseBufferWasReleased() {
        step.setArguments(digits, 1);
        digits.close();
        assertRefused(INVALID_KERNEL_ARGS, "has been released", () -> queue.enqueue(step, ONE));
        assertRefused(INVALID_MEM_OBJECT, "has been released", () -> step.setArgument(0, digits));
    }

    @Test
    void shouldRefuseAWrongIndexCountOrSize() {
        assertRefused(INVALID_ARG_INDEX, "none at index 2", () -> step.setArgument(2, 1));
        assertRefused(INVALID_ARG_INDEX, "4294967295", () -> step.setArgument(-1, digits));
        assertRefused(INVALID_KERNEL_ARGS, "takes 2 arguments, not 1", () -> step.setArguments(digits));
        assertRefused(INVALID_ARG_SIZE, "has 4 bytes, not 8", () -> step.setArgument(1, 1L));
        assertRefused(INVALID_ARG_SIZE, "at least 1 byte", () -> mixed.setLocal(3, 0));
    }

    @Test
    void shouldRefuseAWrongKind() {
        assertRefused(INVALID_ARG_VALUE, "cannot take a value", () -> step.setArgument(0, 1L));
        assertRefused(INVALID_ARG_VALUE, "cannot take a memory object", () -> step.setArgument(1, digits));
        assertRefused(INVALID_ARG_VALUE, "cannot take local memory", () -> step.setLocal(0, 4));
        assertRefused(INVALID_ARG_VALUE, "cannot take a sampler", () -> step.setArgument(1, sampler));
        assertRefused(INVALID_MEM_OBJECT, "needs a buffer", () -> step.setArgument(0, picture));
        assertRefused(INVALID_MEM_OBJECT, "needs an image", () -> mixed.setArgument(0, digits));
        assertRefused(INVALID_MEM_OBJECT, "needs an image", () -> mixed.setArgument(0, null));
        assertRefused(INVALID_ARG_VALUE, "WRITE_ONLY", () -> mixed.setArgument(0, image(MemoryFlag.WRITE_ONLY)));
    }

    @Test
    void shouldRefuseAJavaValueThatWouldBeMisread() {
        assertRefused(INVALID_ARG_VALUE, "(float scale) cannot take a Java Integer", () -> mixed.setArgument(2, 2));
        assertRefused(INVALID_ARG_VALUE, "(int digit) cannot take a Java Float", () -> step.setArgument(1, 2f));
        assertRefused(INVALID_ARG_VALUE, "cannot take a Java String", () -> step.setArgument(1, "2"));
    }

    @Test
    void shouldRefuseObjectsOfAnotherContext() {
        Context other = device.createContext();
        assertRefused(INVALID_MEM_OBJECT, "another context", () -> step.setArgument(0, other.createBuffer(4)));
        assertRefused(
                ErrorCode.INVALID_SAMPLER,
                "another context",
                () -> mixed.setArgument(
                        1, other.createSampler(false, Sampler.Addressing.NONE, Sampler.Filter.NEAREST)));
        assertRefused(ErrorCode.INVALID_CONTEXT, "The kernel", () -> append(other.createQueue(), 1));
    }

    private Image image(MemoryFlag access) {
        ImageFormat format = new ImageFormat(ImageFormats.RGBA, ImageFormats.UNORM_INT8);
        return context.createImage(Set.of(access), format, ImageShape.of2D(3, 2), null);
    }
}
