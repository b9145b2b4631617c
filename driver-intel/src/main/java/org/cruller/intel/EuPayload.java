package org.cruller.intel;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import java.lang.foreign.MemorySegment;
import java.util.function.IntFunction;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.SamplerBits;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.gen9.zebin.ZebinKernel;
import org.cruller.backend.gen9.zebin.ZebinKernel.Input;
import org.cruller.backend.ir.WorkItem.Query;
import org.cruller.intel.gen9.GpuAddress;
import org.cruller.intel.gen9.SurfaceState;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.ImageSurface;

/** Lays out a launch's registers as its Gen9 code expects them: the shared ones, and then each thread's local ids. */
final class EuPayload {
    /** What Intel's compiler calls no addressing, clamping to the edge, clamping, repeating and mirroring. */
    private static final int[] ADDRESSING_CODES = {0, 2, 1, 3, 4};

    private static final int CLAMP_AND_NEAREST = SamplerBits.ADDRESS_CLAMP | SamplerBits.FILTER_NEAREST;
    private static final int NORMALIZED_CODE = 8;

    private final ZebinKernel kernel;
    private final KernelInfo info;
    private final MemorySegment given;
    private final IntFunction<int[]> surfaces;
    private long localArgumentBytes;

    /**
     * @param given the runtime's own {@link Payload}
     * @param surfaces their states, by the runtime's binding table index
     */
    EuPayload(ZebinKernel kernel, KernelInfo info, MemorySegment given, IntFunction<int[]> surfaces) {
        this.kernel = kernel;
        this.info = info;
        this.given = given;
        this.surfaces = surfaces;
    }

    /** Hardware reads a register for each thread even if the kernel wants no ids. */
    int ownRegisters() {
        return Math.max(1, kernel.idRegisters());
    }

    /** Known once the shared registers have been written. */
    long localBytes() {
        return kernel.localBytes() + localArgumentBytes;
    }

    void writeShared(MemorySegment to, long privateAddress) {
        for (Input input : kernel.inputs()) {
            if (input.bytes() > 0) {
                write(to.asSlice(input.place(), input.bytes()), input, privateAddress);
            }
        }
    }

    /** A thread has rows of x, y and z, each a word for a channel and a whole number of registers. */
    void writeIds(MemorySegment to, Size3 local, int threads) {
        int rowWords = Math.max(kernel.channels(), REGISTER_BYTES / Short.BYTES);
        int threadWords = ownRegisters() * REGISTER_BYTES / Short.BYTES;
        short[] words = new short[threads * threadWords];
        for (int item = 0; kernel.idRegisters() > 0 && item < threads * kernel.channels(); item++) {
            long rest = item;
            for (int axis = 0; axis < threadWords / rowWords; axis++) {
                int at = item / kernel.channels() * threadWords + axis * rowWords + item % kernel.channels();
                words[at] = (short) (rest % local.get(axis));
                rest /= local.get(axis);
            }
        }
        MemorySegment.copy(words, 0, to, JAVA_SHORT_UNALIGNED, 0, words.length);
    }

    long pointer(Input input) {
        return given.get(JAVA_LONG_UNALIGNED, parameter(input).offset());
    }

    int sampler(Input input) {
        return given.get(JAVA_INT_UNALIGNED, parameter(input).offset());
    }

    KernelParameter parameter(Input input) {
        return info.parameters().get(input.argument());
    }

    private void write(MemorySegment to, Input input, long privateAddress) {
        switch (input.kind()) {
            case GLOBAL_ID_OFFSET -> range(to, Query.GLOBAL_OFFSET);
            case GLOBAL_SIZE -> range(to, Query.GLOBAL_SIZE);
            case GROUP_COUNT -> range(to, Query.GROUP_COUNT);
            case LOCAL_SIZE -> range(to, Query.LOCAL_SIZE);
            case ENQUEUED_LOCAL_SIZE -> range(to, Query.ENQUEUED_LOCAL_SIZE);
            case WORK_DIMENSIONS -> range(to, Query.DIMENSIONS);
            case ARG_BYVALUE -> {
                KernelParameter parameter = parameter(input);
                long bytes = Math.min(to.byteSize(), parameter.size() - input.detail());
                to.copyFrom(given.asSlice(parameter.offset() + input.detail(), bytes));
            }
            case PRIVATE_BASE_STATELESS -> number(to, privateAddress);
            case PRINTF_BUFFER -> number(to, SurfaceState.address(surfaces.apply(info.printfBti())));
            case ARG_BYPOINTER, BUFFER_ADDRESS -> number(to, pointer(input));
            case BUFFER_OFFSET -> number(to, pointer(input) % EuState.SURFACE_ALIGNMENT);
            case LOCAL_POINTER -> {
                // The code adds the size of what it declares itself.
                long offset = GpuAddress.alignUp(localArgumentBytes, input.detail());
                localArgumentBytes = offset + given.get(JAVA_INT_UNALIGNED, Payload.localSizeOffset(parameter(input)));
                number(to, offset);
            }
            case IMAGE_WIDTH -> number(to, image(input).width());
            case IMAGE_HEIGHT -> number(to, image(input).height());
            case IMAGE_DEPTH, IMAGE_ARRAY_SIZE -> number(to, image(input).depth());
            case IMAGE_CHANNEL_ORDER -> number(to, image(input).channelOrder());
            case IMAGE_CHANNEL_DATA_TYPE -> number(to, image(input).channelType());
            case SAMPLER_SNAP_WA ->
                number(to, (sampler(input) & ~SamplerBits.NORMALIZED_COORDINATES) == CLAMP_AND_NEAREST ? -1 : 0);
            case SAMPLER_ADDRESS -> number(to, ADDRESSING_CODES[(sampler(input) & SamplerBits.ADDRESS_MASK) / 2]);
            case SAMPLER_NORMALIZED ->
                number(to, (sampler(input) & SamplerBits.NORMALIZED_COORDINATES) == 0 ? 0 : NORMALIZED_CODE);
            case SURFACE, SAMPLER, INLINE_SAMPLER -> throw new AssertionError(input + " is not in a register");
        }
    }

    private ImageSurface image(Input input) {
        return SurfaceState.image(surfaces.apply(parameter(input).bti()));
    }

    private void range(MemorySegment to, Query query) {
        for (int axis = 0; axis < to.byteSize() / Integer.BYTES; axis++) {
            long value = Payload.get(given, query, axis);
            if (value >>> Integer.SIZE != 0) {
                throw new DriverException(DriverException.Reason.INVALID_ARGUMENT, "Gen9 code takes ranges of 32 bits");
            }
            to.setAtIndex(JAVA_INT_UNALIGNED, axis, (int) value);
        }
    }

    private static void number(MemorySegment to, long value) {
        to.copyFrom(MemorySegment.ofArray(new long[] {value}).asSlice(0, to.byteSize()));
    }
}
