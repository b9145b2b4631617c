package org.cruller.bench;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_image_desc;
import org.jocl.cl_image_format;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/** Builds, launches and times one workload. */
final class KernelTrial {
    private static final int CHANNELS = 4;

    private final OpenCl cl;
    private final Workload workload;
    private final SplittableRandom random = new SplittableRandom(1);
    private final List<cl_mem> memories = new ArrayList<>();

    private KernelTrial(OpenCl cl, Workload workload) {
        this.cl = cl;
        this.workload = workload;
    }

    static Measurement run(OpenCl cl, Workload workload) {
        KernelTrial trial = new KernelTrial(cl, workload);
        // No platform's cache has seen this name.
        String unseen = "unseen_" + UUID.randomUUID().toString().replace('-', '_');
        long start = System.nanoTime();
        cl_kernel kernel = cl.build(workload.source() + "\n\nconstant int " + unseen + " = 1;\n", workload.options());
        try {
            return trial.measure(kernel, System.nanoTime() - start);
        } finally {
            CL.clReleaseKernel(kernel);
            trial.memories.forEach(CL::clReleaseMemObject);
        }
    }

    private Measurement measure(cl_kernel kernel, long buildNanos) {
        Supplier<Digest> result = null;
        for (int i = 0; i < workload.arguments().size(); i++) {
            switch (workload.arguments().get(i)) {
                case Workload.Input(Element type, int count, double low, double high) ->
                    memories.add(OpenCl.pass(kernel, i, cl.buffer(type.random(count, low, high, random))));
                case Workload.Picture picture -> memories.add(OpenCl.pass(kernel, i, image(picture)));
                case Workload.Scalar(Element type, double value) ->
                    CL.clSetKernelArg(
                            kernel,
                            i,
                            type.bytes,
                            Pointer.to(type.put(type.allocate(1), value).flip()));
                case Workload.Output output -> {
                    cl_mem buffer =
                            OpenCl.pass(kernel, i, cl.buffer(output.type().allocate(output.count())));
                    memories.add(buffer);
                    result = () -> read(buffer, output);
                }
            }
        }
        long[] global = sizes(workload.global());
        long[] local = workload.local().isEmpty() ? null : sizes(workload.local());
        Runnable launch =
                () -> CL.clEnqueueNDRangeKernel(cl.queue, kernel, global.length, null, global, local, 0, null, null);
        long start = System.nanoTime();
        launch.run();
        CL.clFinish(cl.queue);
        double firstNanos = (double) (buildNanos + System.nanoTime() - start);
        Digest digest = requireNonNull(result).get();
        return new Measurement(cl.median(1, launch), firstNanos, digest);
    }

    private Digest read(cl_mem buffer, Workload.Output output) {
        ByteBuffer data = output.type().allocate(output.count());
        CL.clEnqueueReadBuffer(cl.queue, buffer, true, 0, data.capacity(), Pointer.to(data), 0, null, null);
        return Digest.of(data, output.type());
    }

    private cl_mem image(Workload.Picture picture) {
        cl_image_format format = new cl_image_format();
        format.image_channel_order = CL.CL_RGBA;
        format.image_channel_data_type = CL.CL_UNORM_INT8;
        cl_image_desc shape = new cl_image_desc();
        shape.image_type = CL.CL_MEM_OBJECT_IMAGE2D;
        shape.image_width = picture.width();
        shape.image_height = picture.height();
        ByteBuffer pixels = Element.BYTE.random(picture.width() * picture.height() * CHANNELS, 0, 256, random);
        return CL.clCreateImage(cl.context, CL.CL_MEM_COPY_HOST_PTR, format, shape, Pointer.to(pixels), null);
    }

    private static long[] sizes(List<Long> sizes) {
        return sizes.stream().mapToLong(Long::longValue).toArray();
    }
}
