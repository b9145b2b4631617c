package org.cruller.icd;

import java.util.List;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.DeviceQueue;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.Memory;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.Program;
import org.cruller.runtime.Sampler;

/** The entry points that make kernels, set their arguments and launch them. */
final class KernelCalls {
    private KernelCalls() {}

    static void create(Call call) {
        call.giveObject(call.program().createKernel(Host.text(call.pointer("The kernel's name"))));
    }

    static void createAll(Call call) {
        Program program = call.program();
        int room = call.integer();
        long handles = call.word();
        int count = program.kernelNames().size();
        if (handles != 0) {
            if (Integer.compareUnsigned(room, count) < 0) {
                throw Call.invalidValue("The program has " + count + " kernels, and there is room for " + room);
            }
            List<Kernel> kernels = program.createKernels();
            for (int i = 0; i < count; i++) {
                Host.setWord(handles, i, call.callee().handles().add(kernels.get(i), PropertyList.NONE));
            }
        }
        Host.offerInteger(call.word(), count);
    }

    static void setArgument(Call call) {
        Kernel kernel = call.kernel();
        int index = call.integer();
        long size = call.word();
        long value = call.word();
        KernelParameter parameter = kernel.parameter(index);
        KernelParameter.Kind kind = parameter.kind();
        if (kind == KernelParameter.Kind.LOCAL) {
            if (value != 0) {
                throw refused(ErrorCode.INVALID_ARG_VALUE, kernel, index, "is local, so its value must be null");
            }
            kernel.setLocal(index, size);
            return;
        }
        boolean isPointer = kind == KernelParameter.Kind.GLOBAL || kind == KernelParameter.Kind.CONSTANT;
        if (value == 0 && !isPointer) {
            throw refused(ErrorCode.INVALID_ARG_VALUE, kernel, index, "needs a value");
        }
        int expected = kind == KernelParameter.Kind.VALUE ? parameter.size() : Long.BYTES;
        if (size != expected) {
            throw refused(ErrorCode.INVALID_ARG_SIZE, kernel, index, "has " + expected + " bytes, not " + size);
        }
        if (kind == KernelParameter.Kind.VALUE) {
            kernel.setValue(index, Host.bytes(value, size));
            return;
        }
        long handle = value == 0 ? 0 : Host.word(value, 0);
        if (kind == KernelParameter.Kind.QUEUE) {
            kernel.setQueue(index, call.find(handle, DeviceQueue.class, ErrorCode.INVALID_DEVICE_QUEUE));
        } else if (kind == KernelParameter.Kind.SAMPLER) {
            kernel.setSampler(index, call.find(handle, Sampler.class, ErrorCode.INVALID_SAMPLER));
        } else {
            kernel.setMemory(index, handle == 0 ? null : call.find(handle, Memory.class, ErrorCode.INVALID_MEM_OBJECT));
        }
    }

    static void enqueueRange(Call call) {
        CommandQueue queue = call.queue();
        Kernel kernel = call.kernel();
        int dimensions = call.integer();
        NdRange.checkDimensions(dimensions);
        long offset = call.word();
        long global = call.word();
        long local = call.word();
        // Since OpenCL 2.1 a null global size is an empty range.
        NdRange range = new NdRange(
                dimensions,
                offset == 0 ? Size3.ZERO : Host.sizes(offset, dimensions, 0),
                global == 0 ? new Size3(0, 1, 1) : Host.sizes(global, dimensions, 1),
                local == 0 ? null : Host.sizes(local, dimensions, 1));
        call.giveEvent(queue.enqueue(kernel, range, call.waitList()));
    }

    private static OpenClException refused(ErrorCode code, Kernel kernel, int index, String problem) {
        return new OpenClException(
                code,
                "Argument " + index + " of " + kernel.name() + " ("
                        + kernel.parameter(index).name() + ") " + problem);
    }
}
