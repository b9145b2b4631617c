package org.cruller.intel;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.gen9.zebin.Gen9Mode;
import org.cruller.backend.gen9.zebin.ZebinKernel;
import org.cruller.backend.gen9.zebin.ZebinKernel.Input;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.gen9.BatchWriter;
import org.cruller.intel.gen9.BindingTable;
import org.cruller.intel.gen9.GpuAddress;
import org.cruller.intel.gen9.InterfaceDescriptor;
import org.cruller.intel.gen9.SamplerState;
import org.cruller.intel.gen9.SurfaceState;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverException;

/**
 * The state of a launch of Gen9 code, made from what the runtime has bound. It has an object of its own, which is the
 * surface, dynamic and indirect heap at once.
 *
 * <pre>
 *     0  interface descriptor
 *    64  border colour, all zeros
 *   128  sampler states
 *   384  binding table, whose entry i names surface i
 *  1344  surface states
 * 16704  payload
 * </pre>
 */
final class EuState {
    /** Where a buffer's surface may start. The kernel is told the rest of the address. */
    static final int SURFACE_ALIGNMENT = 4;

    private static final int BORDER_OFFSET = 64;
    private static final int SAMPLERS_OFFSET = 128;
    private static final int MAX_SAMPLERS = 16;
    private static final int TABLE_OFFSET = SAMPLERS_OFFSET + MAX_SAMPLERS * SamplerState.BYTES;
    private static final int SURFACES_OFFSET = TABLE_OFFSET + KernelInfo.MAX_SURFACES * BindingTable.ENTRY_BYTES;
    private static final int PAYLOAD_OFFSET = SURFACES_OFFSET + KernelInfo.MAX_SURFACES * SurfaceState.BYTES;
    private static final int BYTES = 32 << 10;

    /** A thread's slot number has gaps for the parts that the chip might have had, so this is more than run at once. */
    private static final int THREAD_SLOTS = 504;

    private static final int SMALLEST_SCRATCH_BYTES = 1024;

    private final BufferManager buffers;
    private final LaunchState launch;
    private final ZebinKernel kernel;
    private final long heapAddress;
    private final MemorySegment memory;
    private final EuPayload payload;
    private final int[] dwords = new int[SurfaceState.DWORDS];
    private final Size3 local;
    private final int threads;
    private final int payloadBytes;
    private final int scratchBytes;
    private final long scratchAddress;

    EuState(BufferManager buffers, LaunchState launch, ZebinKernel kernel, KernelInfo info, Size3 local) {
        this.buffers = buffers;
        this.launch = launch;
        this.kernel = kernel;
        this.local = local;
        if (local.volume() > Gen9Mode.MAX_GROUP_SIZE) {
            throw invalid("Gen9 code runs in work-groups of up to " + Gen9Mode.MAX_GROUP_SIZE);
        }
        threads = Math.ceilDiv((int) local.volume(), kernel.channels());
        payload = new EuPayload(kernel, info, launch.payload(), launch::surface);
        payloadBytes = (kernel.sharedRegisters() + threads * payload.ownRegisters()) * REGISTER_BYTES;
        try (IntelBuffer heap = buffers.allocate("Gen9 state", BYTES)) {
            heapAddress = heap.gpuAddress();
            memory = heap.map();
            launch.makeResident(heap);
        }
        scratchBytes = kernel.scratchBytes() == 0
                ? 0
                : Math.max(SMALLEST_SCRATCH_BYTES, Integer.highestOneBit(2 * kernel.scratchBytes() - 1));
        scratchAddress = forThreads("scratch", scratchBytes);
        write();
    }

    int localBytes() {
        return (int) payload.localBytes();
    }

    /** Appends the commands from the heaps' addresses to the interface descriptor. */
    void load(BatchWriter batch, DriverBuffer code) {
        int at = batch.stateBaseAddress(heapAddress, BYTES, code.gpuAddress(), code.size());
        batch.generalState(at, scratchAddress);
        batch.scratchSpace(batch.mediaVfeState(), Drm.PAGE_BYTES, scratchBytes);
        batch.loadDescriptor(0);
    }

    void walk(BatchWriter batch, Size3 firstGroup, Size3 groupCount) {
        batch.walker(PAYLOAD_OFFSET, payloadBytes, (int) local.volume(), kernel.channels(), firstGroup, groupCount);
    }

    private void write() {
        memory.asSlice(0, TABLE_OFFSET).fill((byte) 0);
        MemorySegment registers = memory.asSlice(PAYLOAD_OFFSET, payloadBytes).fill((byte) 0);
        payload.writeShared(registers, forThreads("private", kernel.privateBytes()));
        payload.writeIds(registers.asSlice((long) kernel.sharedRegisters() * REGISTER_BYTES), local, threads);
        if (payload.localBytes() > KernelInfo.MAX_LOCAL_BYTES) {
            throw invalid("the Gen9 code needs " + payload.localBytes() + " bytes of local memory");
        }
        BindingTable.writeConsecutive(memory, TABLE_OFFSET, SURFACES_OFFSET);
        for (Input input : kernel.inputs()) {
            switch (input.kind()) {
                case SURFACE -> writeSurface(input);
                case SAMPLER -> writeSampler(input.place(), payload.sampler(input));
                case INLINE_SAMPLER -> writeSampler(input.place(), input.detail());
                default -> {}
            }
        }
        InterfaceDescriptor.write(
                dwords,
                kernel.codeOffset(),
                TABLE_OFFSET,
                threads,
                localBytes(),
                kernel.sharedRegisters() * REGISTER_BYTES);
        InterfaceDescriptor.addInputs(dwords, payload.ownRegisters(), SAMPLERS_OFFSET);
        MemorySegment.copy(dwords, 0, memory, JAVA_INT_UNALIGNED, 0, InterfaceDescriptor.DWORDS);
    }

    /** A buffer's surface runs from its argument's pointer, in whole dwords. */
    private void writeSurface(Input input) {
        int[] surface = launch.surface(payload.parameter(input).bti());
        if (SurfaceState.type(surface) == SurfaceState.TYPE_BUFFER && !SurfaceState.isImage(surface)) {
            long start = GpuAddress.of(payload.pointer(input)) & -SURFACE_ALIGNMENT;
            long end = GpuAddress.of(SurfaceState.address(surface)) + SurfaceState.bufferBytes(surface);
            if (start < end) {
                SurfaceState.writeBuffer(surface, start, GpuAddress.alignUp(end, SURFACE_ALIGNMENT) - start);
            } else {
                SurfaceState.writeNull(surface);
            }
        }
        long offset = SURFACES_OFFSET + (long) input.place() * SurfaceState.BYTES;
        MemorySegment.copy(surface, 0, memory, JAVA_INT_UNALIGNED, offset, SurfaceState.DWORDS);
    }

    private void writeSampler(int index, int bits) {
        if (index >= MAX_SAMPLERS) {
            throw invalid("the Gen9 code has more than " + MAX_SAMPLERS + " samplers");
        }
        SamplerState.write(dwords, bits, BORDER_OFFSET);
        long offset = SAMPLERS_OFFSET + (long) index * SamplerState.BYTES;
        MemorySegment.copy(dwords, 0, memory, JAVA_INT_UNALIGNED, offset, SamplerState.DWORDS);
    }

    /** The address of memory for all thread slots and a page more, which lasts as long as the launch; or 0 for none. */
    private long forThreads(String name, long bytesEach) {
        if (bytesEach == 0) {
            return 0;
        }
        try (IntelBuffer buffer = buffers.allocate(name, bytesEach * THREAD_SLOTS + Drm.PAGE_BYTES)) {
            launch.makeResident(buffer);
            return buffer.gpuAddress();
        }
    }

    private static DriverException invalid(String message) {
        return new DriverException(DriverException.Reason.INVALID_ARGUMENT, message);
    }
}
