package org.cruller.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/** The first device of the first platform that the process's loader lists, with a queue and a stopwatch for it. */
final class OpenCl {
    private static final int LEAST_SAMPLES = 5;
    private static final int MOST_SAMPLES = 1000;
    private static final long SAMPLING_NANOS = 300_000_000;

    final String platformName;
    final cl_context context;
    final cl_command_queue queue;

    @SuppressWarnings("deprecation") // The newer way to make a queue is missing from OpenCL 1.2 platforms.
    OpenCl() {
        CL.setExceptionsEnabled(true);
        cl_platform_id[] platforms = new cl_platform_id[1];
        CL.clGetPlatformIDs(1, platforms, null);
        byte[] name = new byte[1024];
        CL.clGetPlatformInfo(platforms[0], CL.CL_PLATFORM_NAME, name.length, Pointer.to(name), null);
        platformName = new String(name, UTF_8).trim();
        cl_device_id[] devices = new cl_device_id[1];
        CL.clGetDeviceIDs(platforms[0], CL.CL_DEVICE_TYPE_ALL, 1, devices, null);
        context = CL.clCreateContext(null, 1, devices, null, null, null);
        queue = CL.clCreateCommandQueue(context, devices[0], 0, null);
    }

    /** Gives the kernel named {@code run}. */
    cl_kernel build(String source, String options) {
        cl_program program = CL.clCreateProgramWithSource(context, 1, new String[] {source}, null, null);
        try {
            CL.clBuildProgram(program, 0, null, options, null, null);
            return CL.clCreateKernel(program, "run", null);
        } finally {
            CL.clReleaseProgram(program);
        }
    }

    cl_mem buffer(ByteBuffer contents) {
        return CL.clCreateBuffer(context, CL.CL_MEM_COPY_HOST_PTR, contents.capacity(), Pointer.to(contents), null);
    }

    static cl_mem pass(cl_kernel kernel, int index, cl_mem memory) {
        CL.clSetKernelArg(kernel, index, Sizeof.cl_mem, Pointer.to(memory));
        return memory;
    }

    /** The median nanoseconds of one step, from batches that each end when the queue has finished. */
    double median(int batch, Runnable step) {
        double[] samples = new double[MOST_SAMPLES];
        int count = 0;
        long deadline = System.nanoTime() + SAMPLING_NANOS;
        while (count < LEAST_SAMPLES || (count < MOST_SAMPLES && System.nanoTime() < deadline)) {
            long start = System.nanoTime();
            for (int i = 0; i < batch; i++) {
                step.run();
            }
            CL.clFinish(queue);
            samples[count++] = (double) (System.nanoTime() - start) / batch;
        }
        Arrays.sort(samples, 0, count);
        return samples[count / 2];
    }
}
