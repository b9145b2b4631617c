package example;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import org.cruller.junit.CrullerTest;
import org.cruller.junit.TestDevice;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.Program;
import org.cruller.runtime.driver.Driver;
import org.junit.jupiter.api.Test;

@CrullerTest
class ScaleTest {
    /** The code under test. */
    static int[] scale(CommandQueue queue, int[] values, int workItems) {
        String source = "kernel void scale(global int *p) { p[get_global_id(0)] *= 2; }";
        try (Buffer buffer = queue.context().createBuffer(values);
                Program program = queue.context().buildProgram(source);
                Kernel kernel = program.createKernel("scale")) {
            queue.enqueue(kernel.setArguments(buffer), NdRange.of(workItems).withLocal(2));
            queue.read(buffer, values);
            return values;
        }
    }

    @Test
    void shouldDoubleInOneSubmission(TestDevice gpu) {
        assertArrayEquals(new int[] {2, 4, 6, 8}, scale(gpu.queue(), new int[] {1, 2, 3, 4}, 4));

        gpu.callbacks().assertInOrder("bindBuffer", "flush", "sync", "read").assertNoneFailed();
        gpu.ioctls().assertCount("GEM_EXECBUFFER2", 1);
        gpu.batches().getFirst().assertField("GPGPU_WALKER", "end_x", 2);
    }

    @Test
    void shouldAllocateNoMoreThanTheValuesNeed(TestDevice gpu) {
        Driver spy = gpu.wrapDriver(driver -> mock(Driver.class, delegatesTo(driver)));

        scale(gpu.queue(), new int[4], 4);

        verify(spy).alloc("buffer", 16);
        verify(spy).newGpgpu();
    }

    @Test
    @CrullerTest(faults = "hang@1")
    void shouldWorkAgainAfterAHang(CommandQueue queue) {
        OpenClException failure = assertThrows(OpenClException.class, () -> scale(queue, new int[2], 2));

        assertEquals(ErrorCode.OUT_OF_RESOURCES, failure.code());
        assertArrayEquals(new int[] {2, 4}, scale(queue, new int[] {1, 2}, 2));
    }

    @Test
    void shouldBeCaughtPastTheEnd(TestDevice gpu) {
        scale(gpu.queue(), new int[3], 4);

        // Findings that the test does not take would fail it.
        assertTrue(gpu.takeFindings().getLast().contains("out-of-bounds write"));
    }
}
