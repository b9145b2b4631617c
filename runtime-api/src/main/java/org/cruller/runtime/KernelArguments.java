package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.cruller.backend.abi.BufferRules;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.KernelParameter.Kind;
import org.cruller.backend.abi.Payload;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.Gpgpu;
import org.jspecify.annotations.Nullable;

/** Checks a kernel's arguments and keeps them in its payload, ready to launch. Its {@link Kernel} locks it. */
final class KernelArguments {
    private final Context context;
    private final KernelInfo kernel;
    private final KernelParameter[] parameters;
    private final MemorySegment payload;
    private final @Nullable Memory[] memories;
    private final long[] localSizes;

    /** How far into its buffer each pointer leads. */
    private final long[] pointerOffsets;

    private final BitSet unset = new BitSet();
    private long localBytes;
    private List<Buffer> reachable = List.of();
    private @Nullable RequestBuffer requests;
    private WorkGroups.@Nullable Piece piece;

    /** The memory arguments and the code, shared by all launches until an argument changes. */
    private @Nullable List<Resource> uses;

    KernelArguments(Context context, KernelInfo kernel) {
        this.context = context;
        this.kernel = kernel;
        this.parameters = kernel.parameters().toArray(new KernelParameter[0]);
        this.payload = MemorySegment.ofArray(new byte[kernel.payloadBytes()]);
        this.memories = new Memory[parameters.length];
        this.localSizes = new long[parameters.length];
        this.pointerOffsets = new long[parameters.length];
        this.localBytes = kernel.localBytes();
        unset.set(0, parameters.length);
    }

    KernelParameter parameter(int index) {
        if (index < 0 || index >= parameters.length) {
            throw new OpenClException(
                    ErrorCode.INVALID_ARG_INDEX,
                    kernel.name() + " has " + parameters.length + " parameters, so none at index "
                            + Integer.toUnsignedString(index));
        }
        return parameters[index];
    }

    void setValue(int index, MemorySegment bytes) {
        KernelParameter parameter = parameter(index, Kind.VALUE, "a value");
        if (bytes.byteSize() != parameter.size()) {
            throw refused(
                    ErrorCode.INVALID_ARG_SIZE, index, "has " + parameter.size() + " bytes, not " + bytes.byteSize());
        }
        MemorySegment.copy(bytes, 0, payload, parameter.offset(), parameter.size());
        unset.clear(index);
    }

    void setMemory(int index, @Nullable Memory memory) {
        KernelParameter parameter = parameter(index);
        Kind kind = parameter.kind();
        if (kind != Kind.GLOBAL && kind != Kind.CONSTANT && kind != Kind.IMAGE) {
            throw refused(ErrorCode.INVALID_ARG_VALUE, index, "cannot take a memory object or null");
        }
        if ((kind == Kind.IMAGE) != (memory instanceof Image)) {
            throw refused(
                    ErrorCode.INVALID_MEM_OBJECT, index, kind == Kind.IMAGE ? "needs an image" : "needs a buffer");
        }
        if (parameter.isPipe() != (memory instanceof Pipe)) {
            throw refused(
                    ErrorCode.INVALID_MEM_OBJECT, index, parameter.isPipe() ? "needs a pipe" : "cannot take a pipe");
        }
        if (memory != null) {
            memory.checkAlive();
            if (memory.context() != context) {
                throw refused(ErrorCode.INVALID_MEM_OBJECT, index, "was given memory of another context");
            }
        }
        if (memory instanceof Image image) {
            checkImage(index, image);
        }
        setInside(index, memory, 0);
    }

    /** Passes a pointer that leads {@code offset} bytes into the memory, and checks nothing. */
    void setInside(int index, @Nullable Memory memory, long offset) {
        if (memories[index] != memory) {
            memories[index] = memory;
            uses = null;
        }
        pointerOffsets[index] = offset;
        unset.clear(index);
    }

    void setPointer(int index, long address) {
        Kind kind = parameter(index).kind();
        if (kind != Kind.GLOBAL && kind != Kind.CONSTANT) {
            throw refused(ErrorCode.INVALID_ARG_VALUE, index, "cannot take a pointer");
        }
        Buffer buffer = address == 0 ? null : context.sharedBufferAt(address, ErrorCode.INVALID_ARG_VALUE);
        setMemory(index, buffer);
        pointerOffsets[index] = buffer == null ? 0 : address - buffer.sharedAddress();
    }

    void setReachable(Collection<Buffer> buffers) {
        // The device keeps them in this order.
        reachable = buffers.stream()
                .distinct()
                .sorted(Comparator.comparingLong(Reach::address))
                .toList();
        uses = null;
    }

    void setQueue(int index, DeviceQueue queue) {
        KernelParameter parameter = parameter(index, Kind.QUEUE, "a queue");
        if (queue.isDestroyed() || queue.context() != context) {
            throw refused(
                    ErrorCode.INVALID_DEVICE_QUEUE, index, "was given a queue that is released or of another context");
        }
        payload.set(JAVA_LONG_UNALIGNED, parameter.offset(), queue.number());
        unset.clear(index);
    }

    /** Gives the next launch of a kernel that enqueues its buffer. */
    void setRequests(RequestBuffer buffer) {
        requests = buffer;
        uses = null;
    }

    void setLocal(int index, long bytes) {
        parameter(index, Kind.LOCAL, "local memory");
        if (bytes == 0) {
            throw refused(ErrorCode.INVALID_ARG_SIZE, index, "needs at least 1 byte of local memory");
        }
        // Too much is an error only at enqueue. The cap keeps the sum from overflowing until then.
        localSizes[index] = bytes < 0 ? Integer.MAX_VALUE : Math.min(bytes, Integer.MAX_VALUE);
        unset.clear(index);
        localBytes = kernel.localBytes();
        for (int i = 0; i < parameters.length; i++) {
            if (localSizes[i] > 0) {
                long offset = Math.ceilDiv(localBytes, KernelInfo.LOCAL_ALIGNMENT) * KernelInfo.LOCAL_ALIGNMENT;
                Payload.setLocal(payload, parameters[i], (int) offset, (int) localSizes[i]);
                localBytes = offset + localSizes[i];
            }
        }
    }

    void setSampler(int index, Sampler sampler) {
        KernelParameter parameter = parameter(index, Kind.SAMPLER, "a sampler");
        sampler.checkAlive();
        if (sampler.context() != context) {
            throw refused(ErrorCode.INVALID_SAMPLER, index, "was given a sampler of another context");
        }
        payload.set(JAVA_INT_UNALIGNED, parameter.offset(), sampler.kernelBits());
        unset.clear(index);
    }

    @SuppressWarnings("ReferenceEquality") // A range that is launched again has the very same pieces.
    void setRange(WorkGroups groups, WorkGroups.Piece next) {
        if (piece != next) {
            piece = next;
            NdRange range = groups.range();
            Payload.setRange(payload, range.dimensions(), range.offset(), range.global(), groups.size(), next.size());
        }
    }

    void copyFrom(KernelArguments other) {
        payload.copyFrom(other.payload);
        System.arraycopy(other.memories, 0, memories, 0, memories.length);
        System.arraycopy(other.localSizes, 0, localSizes, 0, localSizes.length);
        System.arraycopy(other.pointerOffsets, 0, pointerOffsets, 0, pointerOffsets.length);
        reachable = other.reachable;
        unset.and(other.unset);
        localBytes = other.localBytes;
    }

    long localBytes() {
        return localBytes;
    }

    /** Throws unless the kernel can be launched with these arguments. */
    void checkComplete() {
        if (!unset.isEmpty()) {
            throw refused(ErrorCode.INVALID_KERNEL_ARGS, unset.nextSetBit(0), "has not been set");
        }
        for (int i = 0; i < memories.length; i++) {
            Memory memory = memories[i];
            if (memory != null && memory.isDestroyed()) {
                throw refused(ErrorCode.INVALID_KERNEL_ARGS, i, "is a memory object that has been released");
            }
        }
        checkFits("local memory for a work-group", localBytes, KernelInfo.MAX_LOCAL_BYTES);
        checkFits("private memory for a work-item", kernel.privateBytes(), KernelInfo.MAX_PRIVATE_BYTES);
    }

    /** What a launch of {@code code} with these arguments must hold. */
    List<Resource> uses(KernelCode code) {
        forgetFreedBuffers();
        if (uses == null) {
            uses = new ArrayList<>(memories.length + 1);
            uses.add(code);
            uses.addAll(reachable);
            if (requests != null) {
                uses.add(requests);
            }
            for (Memory memory : memories) {
                if (memory != null) {
                    uses.add(memory);
                }
            }
        }
        return uses;
    }

    /** Binds the memory arguments, and gives the payload with their addresses in it. */
    MemorySegment bind(Gpgpu gpgpu) {
        HostChecks checks = context.device().checks();
        for (int i = 0; i < parameters.length; i++) {
            KernelParameter parameter = parameters[i];
            Memory memory = memories[i];
            if (checks != null && parameter.bti() != KernelInfo.NO_BTI) {
                BufferRules.set(payload, kernel, parameter.bti(), checks.rulesFor(memory));
            }
            if (memory instanceof Image image) {
                gpgpu.bindImage(parameter.bti(), image.storage(), image.offset(), image.surface());
            } else if (memory != null) {
                gpgpu.bindBuffer(parameter.bti(), memory.storage(), memory.offset(), memory.size());
                payload.set(
                        JAVA_LONG_UNALIGNED,
                        parameter.offset(),
                        memory.storage().gpuAddress() + memory.offset() + pointerOffsets[i]);
            } else if (parameter.kind() == Kind.GLOBAL || parameter.kind() == Kind.CONSTANT) {
                payload.set(JAVA_LONG_UNALIGNED, parameter.offset(), 0);
            }
        }
        if (!reachable.isEmpty()) {
            bindReachable(gpgpu);
        }
        if (requests != null) {
            requests.bind(gpgpu, kernel.requestsBti());
        }
        return payload;
    }

    OpenClException refused(ErrorCode code, int index, String problem) {
        KernelParameter parameter = parameters[index];
        return new OpenClException(
                code,
                "Argument " + index + " of " + kernel.name() + " (" + parameter.typeName() + " " + parameter.name()
                        + ") " + problem);
    }

    /** A surface gives a buffer its exact bounds. Once the table is full, the rest are checked to the page. */
    private void bindReachable(Gpgpu gpgpu) {
        int bti = kernel.surfaceCount();
        for (Buffer buffer : reachable) {
            DriverBuffer storage = buffer.storage();
            if (bti < KernelInfo.MAX_SURFACES) {
                gpgpu.bindBuffer(bti++, storage, 0, storage.size());
            } else {
                gpgpu.makeResident(storage);
            }
        }
    }

    /** Programs do not take a buffer off the list when they free it. */
    private void forgetFreedBuffers() {
        for (int i = 0; i < reachable.size(); i++) {
            if (reachable.get(i).isDestroyed()) {
                setReachable(reachable.stream()
                        .filter(buffer -> !buffer.isDestroyed())
                        .toList());
                return;
            }
        }
    }

    private void checkImage(int index, Image image) {
        if (!image.suits(parameters[index].typeName())) {
            throw refused(ErrorCode.INVALID_ARG_VALUE, index, "cannot take an " + image.type());
        }
        String access = parameters[index].access();
        if (MemoryFlag.WRITE_ONLY.isIn(image.flagBits()) && !access.equals("write_only")) {
            throw refused(ErrorCode.INVALID_ARG_VALUE, index, "is " + access + ", but the image is WRITE_ONLY");
        }
        if (MemoryFlag.READ_ONLY.isIn(image.flagBits()) && !access.equals("read_only")) {
            throw refused(ErrorCode.INVALID_ARG_VALUE, index, "is " + access + ", but the image is READ_ONLY");
        }
    }

    private void checkFits(String what, long needed, long limit) {
        if (needed > limit) {
            throw new OpenClException(
                    ErrorCode.OUT_OF_RESOURCES,
                    kernel.name() + " needs " + needed + " bytes of " + what + ", and the limit is " + limit);
        }
    }

    private KernelParameter parameter(int index, Kind expected, String given) {
        KernelParameter parameter = parameter(index);
        if (parameter.kind() != expected) {
            throw refused(ErrorCode.INVALID_ARG_VALUE, index, "cannot take " + given);
        }
        return parameter;
    }
}
