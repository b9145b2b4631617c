package org.cruller.junit;

import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Event;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Program;

/** Runs a kernel named {@code run} on one buffer of ints, and releases all that it made. */
final class Kernels {
    static final String INCREMENT = "kernel void run(global int *p) { p[get_global_id(0)]++; }";

    private Kernels() {}

    static int[] run(CommandQueue queue, String source, NdRange range, int ints) {
        int[] values = new int[ints];
        try (Buffer buffer = queue.context().createBuffer(values)) {
            enqueue(queue, source, range, buffer);
            queue.read(buffer, values);
            return values;
        }
    }

    static int increment(CommandQueue queue) {
        return run(queue, INCREMENT, NdRange.of(1), 1)[0];
    }

    static Event enqueue(CommandQueue queue, String source, NdRange range, Object... arguments) {
        try (Program program = queue.context().buildProgram(source);
                Kernel kernel = program.createKernel("run")) {
            return queue.enqueue(kernel.setArguments(arguments), range);
        }
    }
}
