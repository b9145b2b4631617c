package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.List;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.jspecify.annotations.Nullable;

/**
 * A kernel and its arguments. A launch takes the arguments as they are at enqueue, so they may change straight after.
 * Being an argument does not keep an object alive; being launched does.
 */
public final class Kernel extends Resource {
    private final Program program;
    private final KernelCode code;
    private final String buildOptions;

    /** Also the lock for itself and for {@link #groups}. */
    private final KernelArguments arguments;

    /** Of the last launch. Most kernels are launched on one range again and again. */
    private @Nullable WorkGroups groups;

    Kernel(Program program, KernelCode code, String buildOptions) {
        this.program = program;
        this.code = code;
        this.buildOptions = buildOptions;
        this.arguments = new KernelArguments(program.context(), code.info());
    }

    public Program program() {
        return program;
    }

    public Context context() {
        return program.context();
    }

    public String name() {
        return code.info().name();
    }

    /** The parameters, attributes and needs of the kernel. */
    public KernelInfo info() {
        return code.info();
    }

    /** One of the parameters. Throws {@code INVALID_ARG_INDEX} if there is none at {@code index}. */
    public KernelParameter parameter(int index) {
        return arguments.parameter(index);
    }

    /** The local memory of one work-group, with the local arguments set so far. */
    public long localBytes() {
        synchronized (arguments) {
            return arguments.localBytes();
        }
    }

    /** Sets all the arguments, each as {@link #setArgument} does. */
    public Kernel setArguments(@Nullable Object... values) {
        int count = info().parameters().size();
        if (values.length != count) {
            throw new OpenClException(
                    ErrorCode.INVALID_KERNEL_ARGS, name() + " takes " + count + " arguments, not " + values.length);
        }
        synchronized (arguments) {
            for (int i = 0; i < count; i++) {
                setArgument(i, values[i]);
            }
        }
        return this;
    }

    /**
     * Sets an argument to a {@link Memory}, null, a {@link Sampler}, a {@link DeviceQueue}, a {@link LocalMemory}, a boxed number of the
     * parameter's own type, or a primitive array or {@link MemorySegment} with the bytes of a vector or struct.
     */
    public Kernel setArgument(int index, @Nullable Object value) {
        if (value == null || value instanceof Memory) {
            setMemory(index, (Memory) value);
        } else if (value instanceof Sampler sampler) {
            setSampler(index, sampler);
        } else if (value instanceof DeviceQueue queue) {
            setQueue(index, queue);
        } else if (value instanceof LocalMemory local) {
            setLocal(index, local.bytes());
        } else {
            MemorySegment bytes = JavaValues.bytesOf(value, parameter(index));
            if (bytes == null) {
                throw arguments.refused(
                        ErrorCode.INVALID_ARG_VALUE,
                        index,
                        "cannot take a Java " + value.getClass().getSimpleName());
            }
            setValue(index, bytes);
        }
        return this;
    }

    /** Passes a copy of the bytes of a scalar, vector or struct. */
    public void setValue(int index, MemorySegment bytes) {
        checkAlive();
        synchronized (arguments) {
            arguments.setValue(index, bytes);
        }
    }

    /** Passes a buffer, an image or a pipe, or null for a null pointer. */
    public void setMemory(int index, @Nullable Memory memory) {
        checkAlive();
        synchronized (arguments) {
            arguments.setMemory(index, memory);
        }
    }

    /** Passes an address in a {@linkplain Buffer#isShared shared} buffer, or 0. The kernel may reach all of it. */
    public void setPointer(int index, long address) {
        checkAlive();
        synchronized (arguments) {
            arguments.setPointer(index, address);
        }
    }

    /** Names the shared buffers that the kernel reaches through pointers in memory, other than its arguments. */
    public void setReachable(Collection<Buffer> buffers) {
        checkAlive();
        for (Buffer buffer : buffers) {
            buffer.checkUsableIn(context());
            if (!buffer.isShared()) {
                throw new OpenClException(
                        ErrorCode.INVALID_VALUE, "Only shared buffers have an address that a kernel can follow");
            }
        }
        synchronized (arguments) {
            arguments.setReachable(buffers);
        }
    }

    /** Passes {@code bytes} of local memory. */
    public void setLocal(int index, long bytes) {
        checkAlive();
        synchronized (arguments) {
            arguments.setLocal(index, bytes);
        }
    }

    public void setSampler(int index, Sampler sampler) {
        checkAlive();
        synchronized (arguments) {
            arguments.setSampler(index, sampler);
        }
    }

    public void setQueue(int index, DeviceQueue queue) {
        checkAlive();
        synchronized (arguments) {
            arguments.setQueue(index, queue);
        }
    }

    /** Makes another kernel with the same arguments, as {@code clCloneKernel} does. */
    public Kernel copy() {
        checkAlive();
        Kernel copy = program.createKernel(name());
        synchronized (arguments) {
            copy.arguments.copyFrom(arguments);
        }
        return copy;
    }

    /** Freezes the arguments into a launch for each piece, which holds all it uses. An empty range gives a marker. */
    List<? extends EnqueueData> prepare(CommandQueue queue, NdRange range, boolean timed) {
        checkAlive();
        Device device = context().device();
        synchronized (arguments) {
            arguments.checkComplete();
            if (groups == null || !groups.isFor(range)) {
                groups = WorkGroups.of(
                        range,
                        info(),
                        device.info().computeUnits(),
                        device.limits().maxGroupSize());
            }
            if (groups.isEmpty()) {
                return List.of(EnqueueData.Marker.PLAIN);
            }
            if (!code.isAncestor()) {
                return Launches.prepare(device, code, buildOptions, arguments, groups, timed);
            }
            try (RequestBuffer requests = new RequestBuffer(queue, buildOptions)) {
                arguments.setRequests(requests);
                return Launches.prepare(device, code, buildOptions, arguments, groups, timed);
            }
        }
    }

    @Override
    ErrorCode invalidCode() {
        return ErrorCode.INVALID_KERNEL;
    }

    @Override
    Resource owner() {
        return program;
    }

    @Override
    void free() {
        program.kernelDestroyed();
    }
}
