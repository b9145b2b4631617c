package org.cruller.tests;

import static org.jocl.CL.CL_DEVICE_TYPE_GPU;
import static org.jocl.CL.CL_MEM_COPY_HOST_PTR;

import java.util.Arrays;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/** An ordinary JOCL program, which knows nothing of Cruller. It prints some squares, and then a refusal. */
final class JoclClient {
    private static final String SOURCE =
            "kernel void square(global int *a, int plus) { size_t i = get_global_id(0); a[i] = a[i] * a[i] + plus; }";

    private JoclClient() {}

    public static void main(String[] arguments) {
        CL.setExceptionsEnabled(true);
        cl_platform_id[] platforms = new cl_platform_id[1];
        CL.clGetPlatformIDs(1, platforms, null);
        cl_device_id[] devices = new cl_device_id[1];
        CL.clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_GPU, 1, devices, null);
        cl_context context = CL.clCreateContext(null, 1, devices, null, null, null);
        cl_command_queue queue = CL.clCreateCommandQueueWithProperties(context, devices[0], null, null);
        cl_program program = CL.clCreateProgramWithSource(context, 1, new String[] {SOURCE}, null, null);
        CL.clBuildProgram(program, 0, null, null, null, null);
        cl_kernel kernel = CL.clCreateKernel(program, "square", null);

        int[] values = {1, 2, 3, 4, 5};
        long bytes = (long) values.length * Sizeof.cl_int;
        cl_mem buffer = CL.clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, Pointer.to(values), null);
        CL.clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(buffer));
        CL.clSetKernelArg(kernel, 1, Sizeof.cl_int, Pointer.to(new int[] {100}));
        CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, new long[] {values.length}, null, 0, null, null);
        CL.clEnqueueReadBuffer(queue, buffer, true, 0, bytes, Pointer.to(values), 0, null, null);
        System.out.println(Arrays.toString(values));

        try {
            CL.clEnqueueReadBuffer(queue, buffer, true, 1, bytes, Pointer.to(values), 0, null, null);
        } catch (CLException e) {
            System.out.println(e.getMessage());
        }
    }
}
