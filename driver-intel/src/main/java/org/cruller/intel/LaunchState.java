package org.cruller.intel;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.Size3;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.drm.Gem;
import org.cruller.intel.drm.Ioctl;
import org.cruller.intel.gen9.BatchWriter;
import org.cruller.intel.gen9.BindingTable;
import org.cruller.intel.gen9.Command;
import org.cruller.intel.gen9.InterfaceDescriptor;
import org.cruller.intel.gen9.Registers;
import org.cruller.intel.gen9.SurfaceState;
import org.cruller.intel.gen9.TimestampPacket;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.ExecutionTimes;
import org.cruller.runtime.driver.ImageSurface;
import org.jspecify.annotations.Nullable;

/**
 * The buffer that holds a launch's state and batch, with all that submitting it needs. One launch after another uses
 * it. It is the surface, dynamic and indirect heap at once; most launches touch only its first page.
 *
 * <p>What the last launch left here is not written again if it is still right. That saves the work, and keeps the
 * memory in the cache of the core that reads it.
 *
 * <pre>
 *    0  tag, which the batch sets last
 *   32  timestamp packet
 *   64  interface descriptor
 *  128  batch, ending at 512
 *  512  payload
 * 2688  binding table, whose entry i always names surface i
 * 3648  surface states
 * </pre>
 */
final class LaunchState {
    static final int MAX_PAYLOAD_BYTES = Payload.ARGUMENTS_OFFSET + KernelInfo.MAX_ARGUMENT_BYTES;

    private static final int TAG_OFFSET = 0;
    private static final int PACKET_OFFSET = 32;
    private static final int DESCRIPTOR_OFFSET = 64;
    private static final int BATCH_OFFSET = 128;

    /**
     * Batches end at a fixed place. The GPU may read the last dword after it has written the tag, when the next launch
     * is already writing here, and so it finds an end command either way.
     */
    private static final int BATCH_END_OFFSET = 512;

    private static final int PAYLOAD_OFFSET = BATCH_END_OFFSET;
    private static final int TABLE_OFFSET = (PAYLOAD_OFFSET + MAX_PAYLOAD_BYTES + 63) & -64;
    private static final int SURFACES_OFFSET =
            (TABLE_OFFSET + KernelInfo.MAX_SURFACES * BindingTable.ENTRY_BYTES + 63) & -64;
    private static final int BYTES = SURFACES_OFFSET + KernelInfo.MAX_SURFACES * SurfaceState.BYTES;

    private static final long FINISHED = 1;

    /** In place of a buffer's size: the surface is something else. */
    private static final long NO_BUFFER = -1;

    private final I915 i915;
    private final IntelBuffer buffer;
    private final ObjectList objects;
    private final BatchWriter batch = new BatchWriter(BATCH_END_OFFSET - BATCH_OFFSET);
    private final int[] dwords = new int[SurfaceState.DWORDS];
    private final boolean[] isBound = new boolean[KernelInfo.MAX_SURFACES];
    private final Submission submission;
    private final MemorySegment wait;
    private final MemorySegment busy;

    /** The address and size of the buffer that each surface state describes. */
    private long[] surfaces = new long[0];

    private @Nullable BatchShape written;
    private int payloadBytes;
    private int localBytes;

    LaunchState(I915 i915, BufferManager buffers, int context) {
        this.i915 = i915;
        buffer = buffers.allocate("launch state", BYTES);
        objects = new ObjectList(buffers);
        submission = new Submission(context);
        BindingTable.writeConsecutive(buffer.map(), TABLE_OFFSET, SURFACES_OFFSET);
        Arena arena = Arena.ofAuto();
        wait = I915.waitRequest(arena, buffer.object().handle);
        busy = arena.allocate(Gem.Busy.BYTES);
        Gem.Busy.HANDLE.set(busy, buffer.object().handle);
    }

    void makeResident(IntelBuffer resident) {
        objects.add(resident.object());
    }

    void bindBuffer(int bti, long address, long size) {
        if (!noteSurface(bti, address, size)) {
            return;
        }
        if (size == 0) {
            SurfaceState.writeNull(dwords);
        } else {
            SurfaceState.writeBuffer(dwords, address, size);
        }
        storeSurface(bti);
    }

    void bindImage(int bti, long address, ImageSurface image) {
        noteSurface(bti, address, NO_BUFFER);
        SurfaceState.writeImage(dwords, address, image);
        storeSurface(bti);
    }

    void setUp(MemorySegment payload, int payloadBytes, int localBytes, int surfaceCount) {
        this.payloadBytes = payloadBytes;
        this.localBytes = localBytes;
        MemorySegment.copy(payload, 0, buffer.map(), PAYLOAD_OFFSET, payloadBytes);
        for (int bti = 0; bti < surfaceCount; bti++) {
            if (!isBound[bti]) {
                bindBuffer(bti, 0, 0);
            }
        }
        // A null surface ends those that follow the kernel's own.
        int end = surfaceCount;
        while (end < KernelInfo.MAX_SURFACES && isBound[end]) {
            end++;
        }
        if (end < KernelInfo.MAX_SURFACES) {
            bindBuffer(end, 0, 0);
        }
    }

    void writeBatch(DriverBuffer code, int groupSize, Size3 firstGroup, Size3 groupCount, boolean isTimed) {
        BatchShape shape = new BatchShape(
                code.gpuAddress(), code.size(), payloadBytes, localBytes, groupSize, firstGroup, groupCount, isTimed);
        if (written == null || !written.isSameAs(shape)) {
            write(shape);
            written = shape;
        }
    }

    /** For Gen9 code, whose state is made from this one's payload and surfaces. */
    void writeBatch(DriverBuffer code, EuState state, Size3 firstGroup, Size3 groupCount, boolean isTimed) {
        written = null;
        localBytes = state.localBytes();
        writePreamble();
        state.load(batch, code);
        beginLaunch(isTimed);
        state.walk(batch, firstGroup, groupCount);
        endLaunch(isTimed);
    }

    MemorySegment payload() {
        return buffer.map().asSlice(PAYLOAD_OFFSET, payloadBytes);
    }

    /** A copy of a surface state. */
    int[] surface(int bti) {
        return buffer.map().asSlice(surfaceOffset(bti), SurfaceState.BYTES).toArray(JAVA_INT_UNALIGNED);
    }

    void submit() {
        buffer.map().set(JAVA_LONG_UNALIGNED, TAG_OFFSET, 0);
        int start = BATCH_END_OFFSET - batch.bytes();
        i915.call(Ioctl.GEM_EXECBUFFER2, submission.describe(objects, buffer.object(), start, batch.bytes()));
    }

    long batchAddress() {
        return buffer.gpuAddress() + BATCH_END_OFFSET - batch.bytes();
    }

    /** Whether the batch has run to its end. */
    boolean isTagged() {
        boolean isTagged = buffer.map().get(JAVA_LONG_UNALIGNED, TAG_OFFSET) == FINISHED;
        VarHandle.acquireFence();
        return isTagged;
    }

    boolean isBusy() {
        return Gem.Busy.BUSY.get(i915.call(Ioctl.GEM_BUSY, busy)) != 0;
    }

    void waitUntilIdle() {
        i915.call(Ioctl.GEM_WAIT, wait);
    }

    ExecutionTimes times(DeviceClock clock, long earliestTicks) {
        return clock.times(earliestTicks, TimestampPacket.read(buffer.map(), PACKET_OFFSET));
    }

    /** Forgets the launch and lets go of its buffers. */
    void reset() {
        objects.releaseAll();
        Arrays.fill(isBound, 0, surfaces.length / 2, false);
    }

    void free() {
        buffer.close();
    }

    private void write(BatchShape shape) {
        MemorySegment memory = buffer.map();
        long base = buffer.gpuAddress();
        long codeOffset = shape.codeAddress() % Drm.PAGE_BYTES;
        InterfaceDescriptor.write(
                dwords, codeOffset, TABLE_OFFSET, BatchWriter.threadsFor(shape.groupSize()), localBytes, payloadBytes);
        MemorySegment.copy(dwords, 0, memory, JAVA_INT_UNALIGNED, DESCRIPTOR_OFFSET, InterfaceDescriptor.DWORDS);

        writePreamble();
        batch.stateBaseAddress(base, BYTES, shape.codeAddress() - codeOffset, codeOffset + shape.codeBytes());
        batch.mediaVfeState();
        batch.loadDescriptor(DESCRIPTOR_OFFSET);
        beginLaunch(shape.isTimed());
        batch.walker(PAYLOAD_OFFSET, payloadBytes, shape.groupSize(), shape.firstGroup(), shape.groupCount());
        endLaunch(shape.isTimed());
    }

    private void beginLaunch(boolean isTimed) {
        if (isTimed) {
            storeTimestamps(
                    buffer.gpuAddress(), TimestampPacket.GLOBAL_START_OFFSET, TimestampPacket.CONTEXT_START_OFFSET);
        }
    }

    private void endLaunch(boolean isTimed) {
        long base = buffer.gpuAddress();
        batch.append(Command.MEDIA_STATE_FLUSH);
        if (isTimed) {
            storeTimestamps(base, TimestampPacket.GLOBAL_END_OFFSET, TimestampPacket.CONTEXT_END_OFFSET);
        }
        batch.flushThenWrite(base + TAG_OFFSET, FINISHED);
        batch.append(Command.MI_BATCH_BUFFER_END);
        batch.copyTo(buffer.map(), BATCH_END_OFFSET - batch.bytes());
    }

    /** Each batch sets all the state that it needs, since a reset after a failed batch clears the context's. */
    private void writePreamble() {
        batch.reset();
        batch.flush();
        batch.loadRegister(
                Registers.L3_CONTROL,
                localBytes > 0 ? Registers.L3_WITH_LOCAL_MEMORY : Registers.L3_WITHOUT_LOCAL_MEMORY);
        batch.flush();
        batch.selectGpgpuPipeline();
    }

    private void storeTimestamps(long base, int globalField, int contextField) {
        batch.storeTimestamp(base + PACKET_OFFSET + globalField);
        batch.storeRegister(Registers.CONTEXT_TIMESTAMP, base + PACKET_OFFSET + contextField);
    }

    /** Marks an index as bound, and returns whether its surface state describes something else. */
    private boolean noteSurface(int bti, long address, long size) {
        if (2 * bti >= surfaces.length) {
            int known = surfaces.length;
            surfaces = Arrays.copyOf(surfaces, 2 * (bti + 1));
            Arrays.fill(surfaces, known, surfaces.length, NO_BUFFER);
        }
        boolean differs = surfaces[2 * bti] != address || surfaces[2 * bti + 1] != size;
        surfaces[2 * bti] = address;
        surfaces[2 * bti + 1] = size;
        isBound[bti] = true;
        return differs;
    }

    private void storeSurface(int bti) {
        MemorySegment.copy(dwords, 0, buffer.map(), JAVA_INT_UNALIGNED, surfaceOffset(bti), SurfaceState.DWORDS);
    }

    private static int surfaceOffset(int bti) {
        return SURFACES_OFFSET + bti * SurfaceState.BYTES;
    }
}
