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
import org.cruller.intel.drm.Exec;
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

/**
 * The buffer that holds a launch's state and batch, with all that submitting it needs. One launch after another uses
 * it. It is the surface, dynamic and indirect heap at once; most launches touch only its first page.
 *
 * <pre>
 *    0  tag, the launch's number, which the batch writes last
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

    private final I915 i915;
    private final IntelBuffer buffer;
    private final ObjectList objects;
    private final BatchWriter batch = new BatchWriter(BATCH_END_OFFSET - BATCH_OFFSET);
    private final int[] dwords = new int[SurfaceState.DWORDS];
    private final boolean[] isBound = new boolean[KernelInfo.MAX_SURFACES];
    private final MemorySegment execbuffer;
    private final MemorySegment wait;
    private final MemorySegment busy;

    private long tag;
    private int payloadBytes;
    private int localBytes;

    LaunchState(I915 i915, BufferManager buffers, int context) {
        this.i915 = i915;
        buffer = buffers.allocate("launch state", BYTES);
        objects = new ObjectList(buffers);
        MemorySegment memory = buffer.map();
        memory.asSlice(0, BATCH_OFFSET).fill((byte) 0);
        for (int bti = 0; bti < KernelInfo.MAX_SURFACES; bti++) {
            BindingTable.setEntry(memory, TABLE_OFFSET, bti, surfaceOffset(bti));
        }
        Arena arena = Arena.ofAuto();
        execbuffer = arena.allocate(Exec.Buffer.BYTES);
        Exec.Buffer.FLAGS.set(execbuffer, Exec.Buffer.RENDER | Exec.Buffer.NO_RELOC);
        Exec.Buffer.RSVD1.set(execbuffer, context);
        wait = I915.waitRequest(arena, buffer.object().handle);
        busy = arena.allocate(Gem.Busy.BYTES);
        Gem.Busy.HANDLE.set(busy, buffer.object().handle);
    }

    void makeResident(IntelBuffer resident) {
        objects.add(resident.object());
    }

    void bindBuffer(int bti, long address, long size) {
        if (size == 0) {
            SurfaceState.writeNull(dwords);
        } else {
            SurfaceState.writeBuffer(dwords, address, size);
        }
        storeSurface(bti);
    }

    void bindImage(int bti, long address, ImageSurface image) {
        SurfaceState.writeImage(dwords, address, image);
        storeSurface(bti);
    }

    void setUp(MemorySegment payload, int localBytes, int surfaces) {
        this.payloadBytes = (int) payload.byteSize();
        this.localBytes = localBytes;
        MemorySegment.copy(payload, 0, buffer.map(), PAYLOAD_OFFSET, payloadBytes);
        for (int bti = 0; bti < surfaces; bti++) {
            if (!isBound[bti]) {
                bindBuffer(bti, 0, 0);
            }
        }
    }

    void writeBatch(DriverBuffer code, int groupSize, Size3 firstGroup, Size3 groupCount, boolean isTimed) {
        MemorySegment memory = buffer.map();
        long base = buffer.gpuAddress();
        long codeOffset = code.gpuAddress() % Drm.PAGE_BYTES;
        InterfaceDescriptor.write(
                dwords, codeOffset, TABLE_OFFSET, BatchWriter.threadsFor(groupSize), localBytes, payloadBytes);
        MemorySegment.copy(dwords, 0, memory, JAVA_INT_UNALIGNED, DESCRIPTOR_OFFSET, InterfaceDescriptor.DWORDS);

        writePreamble(base, code.gpuAddress() - codeOffset, codeOffset + code.size());
        if (isTimed) {
            storeTimestamps(base, TimestampPacket.GLOBAL_START_OFFSET, TimestampPacket.CONTEXT_START_OFFSET);
        }
        batch.walker(PAYLOAD_OFFSET, payloadBytes, groupSize, firstGroup, groupCount);
        batch.append(Command.MEDIA_STATE_FLUSH);
        if (isTimed) {
            storeTimestamps(base, TimestampPacket.GLOBAL_END_OFFSET, TimestampPacket.CONTEXT_END_OFFSET);
        }
        batch.flushThenWrite(base + TAG_OFFSET, ++tag);
        batch.append(Command.MI_BATCH_BUFFER_END);
        batch.copyTo(memory, BATCH_END_OFFSET - batch.bytes());
    }

    void submit() {
        objects.describe(execbuffer, buffer.object());
        Exec.Buffer.BATCH_START_OFFSET.set(execbuffer, BATCH_END_OFFSET - batch.bytes());
        Exec.Buffer.BATCH_LEN.set(execbuffer, batch.bytes());
        i915.call(Ioctl.GEM_EXECBUFFER2, execbuffer);
    }

    /** Whether the batch has run to its end. */
    boolean isTagged() {
        boolean isTagged = buffer.map().get(JAVA_LONG_UNALIGNED, TAG_OFFSET) == tag;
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
        MemorySegment memory = buffer.map();
        return clock.times(
                earliestTicks,
                memory.get(JAVA_LONG_UNALIGNED, PACKET_OFFSET + TimestampPacket.GLOBAL_START_OFFSET),
                memory.get(JAVA_LONG_UNALIGNED, PACKET_OFFSET + TimestampPacket.GLOBAL_END_OFFSET));
    }

    /** Forgets the launch and lets go of its buffers. */
    void reset() {
        objects.releaseAll();
        Arrays.fill(isBound, false);
    }

    void free() {
        buffer.close();
    }

    /** Each batch sets all the state that it needs, since a reset after a failed batch clears the context's. */
    private void writePreamble(long base, long code, long codeBytes) {
        batch.reset();
        batch.flush();
        batch.loadRegister(
                Registers.L3_CONTROL,
                localBytes > 0 ? Registers.L3_WITH_LOCAL_MEMORY : Registers.L3_WITHOUT_LOCAL_MEMORY);
        batch.flush();
        batch.selectGpgpuPipeline();
        batch.stateBaseAddress(base, BYTES, code, codeBytes);
        batch.mediaVfeState();
        batch.loadDescriptor(DESCRIPTOR_OFFSET);
    }

    private void storeTimestamps(long base, int globalField, int contextField) {
        batch.storeTimestamp(base + PACKET_OFFSET + globalField);
        batch.storeRegister(Registers.CONTEXT_TIMESTAMP, base + PACKET_OFFSET + contextField);
    }

    private void storeSurface(int bti) {
        MemorySegment.copy(dwords, 0, buffer.map(), JAVA_INT_UNALIGNED, surfaceOffset(bti), SurfaceState.DWORDS);
        isBound[bti] = true;
    }

    private static int surfaceOffset(int bti) {
        return SURFACES_OFFSET + bti * SurfaceState.BYTES;
    }
}
