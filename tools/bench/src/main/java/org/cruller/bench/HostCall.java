package org.cruller.bench;

import java.nio.ByteBuffer;
import java.util.List;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/** The calls that programs repeat. */
enum HostCall {
    LAUNCH_AND_FINISH("launch and finish"),
    LAUNCH_AND_WAIT("launch and wait on event"),
    LAUNCH_IN_STREAM("launch in a stream"),
    READ("read 256 B"),
    MAP("map and unmap 4 KiB"),
    CREATE("create and release 4 KiB"),
    WRITE("write 64 MiB"),
    COPY("copy 64 MiB"),
    FILL("fill 64 MiB");

    private static final int SMALL_BYTES = 256;
    private static final int PAGE_BYTES = 4096;
    private static final int LARGE_BYTES = 64 << 20;
    private static final int BATCH = 500;

    /** The JIT compiler takes a while to reach JOCL, and Cruller too. */
    private static final int WARM_UP_ROUNDS = 3;

    final String label;

    HostCall(String label) {
        this.label = label;
    }

    boolean isTransfer() {
        return compareTo(WRITE) >= 0;
    }

    Measurement measure(OpenCl cl) {
        ByteBuffer host = Element.BYTE.allocate(isTransfer() ? LARGE_BYTES : PAGE_BYTES);
        cl_kernel kernel = cl.build("kernel void run(global int *counts) { counts[get_global_id(0)]++; }", "");
        cl_mem first = OpenCl.pass(kernel, 0, cl.buffer(host));
        cl_mem second = cl.buffer(host);
        Runnable step = step(cl, kernel, host, first, second);
        for (int round = 0; round < WARM_UP_ROUNDS && !isTransfer(); round++) {
            cl.median(BATCH, step);
        }
        double nanos = cl.median(isTransfer() ? 1 : BATCH, step);
        CL.clReleaseKernel(kernel);
        CL.clReleaseMemObject(first);
        CL.clReleaseMemObject(second);
        return new Measurement(nanos, 0, new Digest(List.of()));
    }

    private Runnable step(OpenCl cl, cl_kernel kernel, ByteBuffer host, cl_mem first, cl_mem second) {
        long[] items = {64};
        Pointer bytes = Pointer.to(host);
        Runnable launch = () -> CL.clEnqueueNDRangeKernel(cl.queue, kernel, 1, null, items, null, 0, null, null);
        return switch (this) {
            case LAUNCH_IN_STREAM -> launch;
            case LAUNCH_AND_FINISH ->
                () -> {
                    launch.run();
                    CL.clFinish(cl.queue);
                };
            case LAUNCH_AND_WAIT ->
                () -> {
                    cl_event[] event = {new cl_event()};
                    CL.clEnqueueNDRangeKernel(cl.queue, kernel, 1, null, items, null, 0, null, event[0]);
                    CL.clWaitForEvents(1, event);
                    CL.clReleaseEvent(event[0]);
                };
            case READ -> () -> CL.clEnqueueReadBuffer(cl.queue, first, true, 0, SMALL_BYTES, bytes, 0, null, null);
            case MAP ->
                () -> {
                    ByteBuffer mapped = CL.clEnqueueMapBuffer(
                            cl.queue, first, true, CL.CL_MAP_WRITE, 0, PAGE_BYTES, 0, null, null, null);
                    CL.clEnqueueUnmapMemObject(cl.queue, first, mapped, 0, null, null);
                };
            case CREATE -> () -> CL.clReleaseMemObject(cl.buffer(host));
            case WRITE -> () -> CL.clEnqueueWriteBuffer(cl.queue, first, true, 0, LARGE_BYTES, bytes, 0, null, null);
            case COPY -> () -> CL.clEnqueueCopyBuffer(cl.queue, first, second, 0, 0, LARGE_BYTES, 0, null, null);
            case FILL ->
                () -> CL.clEnqueueFillBuffer(
                        cl.queue,
                        second,
                        Pointer.to(new int[] {0x01020304}),
                        Integer.BYTES,
                        0,
                        LARGE_BYTES,
                        0,
                        null,
                        null);
        };
    }
}
