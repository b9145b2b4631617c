package org.cruller.intel.gen9;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.cruller.backend.abi.Size3;
import org.cruller.intel.gen9.Fields.DescriptorLoad;
import org.cruller.intel.gen9.Fields.LoadRegisterImm;
import org.cruller.intel.gen9.Fields.MediaVfeState;
import org.cruller.intel.gen9.Fields.PipeControl;
import org.cruller.intel.gen9.Fields.PipelineSelect;
import org.cruller.intel.gen9.Fields.StoreRegisterMem;
import org.cruller.intel.gen9.Fields.Walker;

/** Composes a batch, one command a call. */
public final class BatchWriter {
    private static final int FLUSH = PipeControl.STREAMER_STALL
            | PipeControl.DATA_CACHE_FLUSH
            | PipeControl.RENDER_TARGET_FLUSH
            | PipeControl.TEXTURE_CACHE_INVALIDATE;
    private static final int HARDWARE_THREADS = 168;
    private static final int URB_ENTRY_SIZE = 0x782;

    /** Dword 0 stays an MI_NOOP, which pads a batch of odd length. */
    private final int[] dwords;

    private int end = 1;

    public BatchWriter(int capacityBytes) {
        dwords = new int[capacityBytes / Integer.BYTES];
    }

    public void reset() {
        Arrays.fill(dwords, 0, end, 0);
        end = 1;
    }

    /** Waits for all earlier work and makes its writes visible. */
    public void flush() {
        PipeControl.FLAGS.set(dwords, append(Command.PIPE_CONTROL), FLUSH);
    }

    public void flushThenWrite(long address, long value) {
        Qword.set(dwords, postSync(FLUSH, PipeControl.WRITE_DATA, address) + PipeControl.DATA_DWORD, value);
    }

    /** Waits for all earlier work, then stores the clock. */
    public void storeTimestamp(long address) {
        postSync(PipeControl.STREAMER_STALL, PipeControl.WRITE_TIMESTAMP, address);
    }

    public void loadRegister(int register, int value) {
        int at = append(Command.MI_LOAD_REGISTER_IMM);
        LoadRegisterImm.REGISTER.set(dwords, at, register);
        LoadRegisterImm.VALUE.set(dwords, at, value);
    }

    public void storeRegister(int register, long address) {
        int at = append(Command.MI_STORE_REGISTER_MEM);
        StoreRegisterMem.REGISTER.set(dwords, at, register);
        StoreRegisterMem.ADDRESS.set(dwords, at, address);
    }

    public void selectGpgpuPipeline() {
        int at = append(Command.PIPELINE_SELECT);
        PipelineSelect.SELECTION.set(dwords, at, PipelineSelect.GPGPU);
        PipelineSelect.SELECTION_MASK.set(dwords, at, -1);
    }

    /** Puts the surface, dynamic and indirect heaps at {@code state}, and the instruction heap at {@code code}. */
    public int stateBaseAddress(long state, long stateBytes, long code, long codeBytes) {
        int at = append(Command.STATE_BASE_ADDRESS);
        HeapFields.MODIFIES_SURFACE_BASE.set(dwords, at, 1);
        HeapFields.SURFACE_BASE.set(dwords, at, state);
        HeapFields.DYNAMIC.set(dwords, at, state, stateBytes);
        HeapFields.INDIRECT.set(dwords, at, state, stateBytes);
        HeapFields.INSTRUCTION.set(dwords, at, code, codeBytes);
        return at;
    }

    /** Adds to the command that {@link #stateBaseAddress} wrote there: where 32-bit stateless addresses count from. */
    public void generalState(int at, long address) {
        HeapFields.GENERAL.set(dwords, at, address, GpuAddress.LOW_LIMIT);
    }

    /** Adds to the command that {@link #mediaVfeState} wrote there. A thread's bytes are a power of two, or 0. */
    public void scratchSpace(int at, int offset, int bytesEach) {
        if (bytesEach > 0) {
            MediaVfeState.SCRATCH_KILOBYTE.set(dwords, at, offset >> 10);
            MediaVfeState.SCRATCH_SIZE.set(dwords, at, Integer.numberOfTrailingZeros(bytesEach >> 10));
        }
    }

    public int mediaVfeState() {
        int at = append(Command.MEDIA_VFE_STATE);
        MediaVfeState.MAX_THREADS_MINUS_ONE.set(dwords, at, HARDWARE_THREADS - 1);
        MediaVfeState.URB_ENTRIES.set(dwords, at, 1);
        MediaVfeState.URB_ENTRY_SIZE.set(dwords, at, URB_ENTRY_SIZE);
        return at;
    }

    public void loadDescriptor(int offset) {
        int at = append(Command.MEDIA_INTERFACE_DESCRIPTOR_LOAD);
        DescriptorLoad.BYTES.set(dwords, at, InterfaceDescriptor.BYTES);
        DescriptorLoad.OFFSET.set(dwords, at, offset);
    }

    /** The threads that {@link #walker} gives a group. */
    public static int threadsFor(int groupSize) {
        return Math.ceilDiv(groupSize, Walker.lanes(Walker.SIMD32));
    }

    public void walker(int payloadOffset, int payloadBytes, int groupSize, Size3 first, Size3 count) {
        walker(payloadOffset, payloadBytes, groupSize, Walker.lanes(Walker.SIMD32), first, count);
    }

    /** For threads of 8, 16 or 32 lanes. */
    public void walker(int payloadOffset, int payloadBytes, int groupSize, int lanes, Size3 first, Size3 count) {
        int at = append(Command.GPGPU_WALKER);
        int threads = Math.ceilDiv(groupSize, lanes);
        int idleLanes = Integer.SIZE - (groupSize - (threads - 1) * lanes);
        Walker.INDIRECT_OFFSET.set(dwords, at, payloadOffset);
        Walker.INDIRECT_BYTES.set(dwords, at, (int) GpuAddress.alignUp(payloadBytes, Walker.INDIRECT_ALIGNMENT));
        Walker.SIMD_SIZE.set(dwords, at, Integer.numberOfTrailingZeros(lanes / Walker.lanes(0)));
        Walker.THREADS_MINUS_ONE.set(dwords, at, threads - 1);
        Walker.FIRST_X.set(dwords, at, (int) first.x());
        Walker.END_X.set(dwords, at, (int) (first.x() + count.x()));
        Walker.FIRST_Y.set(dwords, at, (int) first.y());
        Walker.END_Y.set(dwords, at, (int) (first.y() + count.y()));
        Walker.FIRST_Z.set(dwords, at, (int) first.z());
        Walker.END_Z.set(dwords, at, (int) (first.z() + count.z()));
        Walker.RIGHT_MASK.set(dwords, at, -1 >>> idleLanes);
        Walker.BOTTOM_MASK.set(dwords, at, -1);
    }

    /** Appends a command whose fields are all zero, and returns where it starts. */
    public int append(Command command) {
        int at = end;
        dwords[at] = command.header();
        end += command.dwords();
        return at;
    }

    /** The batch's length, which is a multiple of 8 as the kernel demands. */
    public int bytes() {
        return (end & ~1) * Integer.BYTES;
    }

    public void copyTo(MemorySegment memory, long offset) {
        MemorySegment.copy(dwords, end & 1, memory, JAVA_INT_UNALIGNED, offset, end & ~1);
    }

    private int postSync(int flags, int operation, long address) {
        int at = append(Command.PIPE_CONTROL);
        PipeControl.FLAGS.set(dwords, at, flags);
        PipeControl.POST_SYNC.set(dwords, at, operation);
        PipeControl.ADDRESS.set(dwords, at, address);
        return at;
    }
}
