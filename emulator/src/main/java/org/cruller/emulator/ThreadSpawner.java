package org.cruller.emulator;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.KernelLoader;
import org.cruller.backend.exec.LoadedKernel;
import org.cruller.backend.exec.NativeKernel;
import org.cruller.backend.ir.WorkItem;
import org.cruller.intel.gen9.Fields.Walker;
import org.cruller.intel.gen9.InterfaceDescriptor;
import org.cruller.intel.gen9.Registers;
import org.jspecify.annotations.Nullable;

/** Carries out GPGPU_WALKER: gathers the launch from the heaps, checks that its parts agree, and runs it. */
final class ThreadSpawner {
    private static final String DESCRIPTOR = "the interface descriptor";
    private static final String KERNEL = "the kernel";
    private static final String PAYLOAD = "the payload";
    private static final double MAX_GROUPS = 0x1p62;

    private final KernelLoader loader;
    private final SharedLaunch launch;
    private final GpuClock clock;
    private final Dispatch dispatch;
    private final DispatchWriter writer;
    private final Surfaces surfaces;

    /** The payload again, since a buffer is quicker to read than a segment before the JIT compiler is done. */
    private final ByteBuffer payload;

    private final int[] descriptor = new int[InterfaceDescriptor.DWORDS];
    private @Nullable EuSetup gen9;

    ThreadSpawner(KernelLoader loader, SharedLaunch launch, GpuClock clock) {
        this.loader = loader;
        this.launch = launch;
        this.clock = clock;
        dispatch = launch.dispatch();
        writer = new DispatchWriter(dispatch);
        surfaces = new Surfaces(writer);
        payload = dispatch.payload().asByteBuffer().order(ByteOrder.nativeOrder());
    }

    void walk(Request request, int[] walker, int at, int seat) {
        ContextState state = request.state();
        state.clock.pause(clock);
        readDescriptor(request, walker, at);
        long kernelOffset = InterfaceDescriptor.kernelOffset(descriptor);
        long code = state.instructions.address(kernelOffset, 1, KERNEL);
        long codeBytes = Math.min(state.instructions.bytesFrom(kernelOffset), request.bytesFrom(code, KERNEL));
        MemorySegment heap = Host.MEMORY.asSlice(request.translate(code, codeBytes, KERNEL), codeBytes);
        if (loader.isGen9(heap)) {
            walkGen9(request, walker, at, heap, seat);
            return;
        }
        LoadedKernel kernel = loader.load(heap);
        KernelInfo info = kernel.info();
        try {
            copyPayload(request, walker, at, info);
            checkGroupSize(walker, at);
            setLocalMemory(state, info.localBytes());
            surfaces.bind(request, InterfaceDescriptor.bindingTableOffset(descriptor), info.surfaceCount());
            dispatch.setReportedPlaces(
                    request.object(request.objectAt(code, KERNEL)).reportedPlaces());
            writer.clearResident();
            if (kernel.needsResidentList()) {
                new ResidentList(request, surfaces)
                        .write(writer, InterfaceDescriptor.bindingTableOffset(descriptor), info, code);
            }
            long groups = setGroups(walker, at);
            if (groups > 0) {
                NativeKernel ready = kernel.specialise(dispatch);
                state.clock.resume(clock);
                launch.run(ready, groups, seat);
            }
        } catch (RuntimeException e) {
            throw new BatchException("in kernel " + info.name() + ", " + BatchException.describe(e));
        }
    }

    private void walkGen9(Request request, int[] walker, int at, MemorySegment code, int seat) {
        gen9 = gen9 != null ? gen9 : new EuSetup(loader, dispatch, writer, surfaces);
        checkThreads(walker, at);
        setLocalMemory(request.state(), 0);
        NativeKernel ready = gen9.prepare(request, walker, at, descriptor, code);
        long groups = setGroups(walker, at);
        request.state().clock.resume(clock);
        if (groups > 0) {
            launch.run(ready, groups, seat);
        }
    }

    private void readDescriptor(Request request, int[] walker, int at) {
        ContextState state = request.state();
        int index = Walker.DESCRIPTOR_INDEX.get(walker, at);
        if (!state.isGpgpuSelected || !state.hasVfeState) {
            throw new BatchException("GPGPU_WALKER needs PIPELINE_SELECT for GPGPU and MEDIA_VFE_STATE before it");
        }
        if (Walker.PREDICATED.get(walker, at) != 0 || Walker.INDIRECT_PARAMETERS.get(walker, at) != 0) {
            throw new BatchException("the emulator has no predicated or indirect GPGPU_WALKER");
        }
        if (index >= state.descriptorCount) {
            throw new BatchException("GPGPU_WALKER names interface descriptor " + index + ", and "
                    + state.descriptorCount + " are loaded");
        }
        long offset = state.descriptorsOffset + (long) index * InterfaceDescriptor.BYTES;
        request.read(
                state.dynamic.address(offset, InterfaceDescriptor.BYTES, DESCRIPTOR),
                descriptor,
                descriptor.length,
                DESCRIPTOR);
    }

    private void copyPayload(Request request, int[] walker, int at, KernelInfo info) {
        int given = Walker.INDIRECT_BYTES.get(walker, at);
        int bytes = info.payloadBytes();
        if (given < bytes) {
            throw new BatchException("the payload has " + given + " of " + bytes + " bytes");
        }
        long address = request.state().indirect.address(Walker.INDIRECT_OFFSET.getUnsigned(walker, at), bytes, PAYLOAD);
        MemorySegment.copy(Host.MEMORY, request.translate(address, bytes, PAYLOAD), dispatch.payload(), 0, bytes);
    }

    private void checkThreads(int[] walker, int at) {
        int simd = Walker.SIMD_SIZE.get(walker, at);
        int threads = Walker.THREADS_MINUS_ONE.get(walker, at) + 1;
        if (simd > Walker.SIMD32 || threads != InterfaceDescriptor.threads(descriptor)) {
            throw new BatchException("the walker's " + threads + " threads of " + Walker.lanes(simd)
                    + " lanes do not suit a descriptor of " + InterfaceDescriptor.threads(descriptor));
        }
    }

    /** The code takes the group's shape from the payload, so the walker must start just as many lanes. */
    private void checkGroupSize(int[] walker, int at) {
        checkThreads(walker, at);
        int simd = Walker.SIMD_SIZE.get(walker, at);
        int threads = InterfaceDescriptor.threads(descriptor);
        int lastLanes = Integer.bitCount(Walker.RIGHT_MASK.get(walker, at) << (Integer.SIZE - Walker.lanes(simd)));
        int lanes = (threads - 1) * Walker.lanes(simd) + lastLanes;
        long items = 1;
        for (int d = 0; d < 3; d++) {
            long side = payload.getLong(Payload.offset(WorkItem.Query.LOCAL_SIZE, d));
            items *= side > 0 && side <= KernelInfo.MAX_GROUP_SIZE ? side : 0;
        }
        if (items != lanes || items < 1 || items > KernelInfo.MAX_GROUP_SIZE) {
            throw new BatchException("the payload's local size does not suit the walker's " + lanes + " lanes");
        }
    }

    private void setLocalMemory(ContextState state, long least) {
        long bytes = InterfaceDescriptor.localBytes(descriptor);
        if (bytes < least || bytes > KernelInfo.MAX_LOCAL_BYTES) {
            throw new BatchException(
                    bytes + " bytes of local memory are outside " + least + " to " + KernelInfo.MAX_LOCAL_BYTES);
        }
        if (bytes > 0 && (state.register(Registers.L3_CONTROL) & Registers.L3_LOCAL_MEMORY_ENABLE) == 0) {
            throw new BatchException("the L3 cache is not set up for local memory");
        }
        writer.setLocalBytes((int) bytes);
    }

    /** Returns the number of groups. */
    private long setGroups(int[] walker, int at) {
        Size3 first = new Size3(
                Walker.FIRST_X.getUnsigned(walker, at),
                Walker.FIRST_Y.getUnsigned(walker, at),
                Walker.FIRST_Z.getUnsigned(walker, at));
        Size3 count = new Size3(
                Math.max(0, Walker.END_X.getUnsigned(walker, at) - first.x()),
                Math.max(0, Walker.END_Y.getUnsigned(walker, at) - first.y()),
                Math.max(0, Walker.END_Z.getUnsigned(walker, at) - first.z()));
        if ((double) count.x() * count.y() * count.z() > MAX_GROUPS) {
            throw new BatchException("the walker has more than 2^62 work-groups");
        }
        writer.setGroups(first, count);
        return count.volume();
    }
}
