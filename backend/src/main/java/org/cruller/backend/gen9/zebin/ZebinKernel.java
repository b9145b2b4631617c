package org.cruller.backend.gen9.zebin;

import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import java.util.List;

/**
 * What a driver must provide for one kernel of a zebin.
 *
 * @param codeOffset where its code lies in the file
 * @param idRegisters how many registers of local ids each thread gets
 * @param localBytes the local memory that it declares
 * @param scratchBytes the scratch space of one thread
 * @param privateBytes the memory of one thread behind {@link Kind#PRIVATE_BASE_STATELESS}
 */
public record ZebinKernel(
        int codeOffset,
        int channels,
        int idRegisters,
        int localBytes,
        int scratchBytes,
        long privateBytes,
        List<Input> inputs,
        List<Relocation> relocations) {

    /**
     * Something that the kernel is given.
     *
     * @param place its offset in the shared registers, or its index among the surfaces or the samplers
     * @param bytes its size in the shared registers
     * @param argument the index of the parameter that it is about
     * @param detail the offset in a value, the alignment of local memory, or an inline sampler's {@code CLK_} bits
     */
    public record Input(Kind kind, int place, int bytes, int argument, int detail) {}

    /** Up to {@link #SAMPLER_NORMALIZED}, these have the names of the file's {@code arg_type}. */
    public enum Kind {
        GLOBAL_ID_OFFSET,
        GLOBAL_SIZE,
        GROUP_COUNT,
        LOCAL_SIZE,
        ENQUEUED_LOCAL_SIZE,
        WORK_DIMENSIONS,
        PRIVATE_BASE_STATELESS,
        PRINTF_BUFFER,
        ARG_BYVALUE,
        ARG_BYPOINTER,
        BUFFER_ADDRESS,
        BUFFER_OFFSET,
        IMAGE_WIDTH,
        IMAGE_HEIGHT,
        IMAGE_DEPTH,
        IMAGE_ARRAY_SIZE,
        IMAGE_CHANNEL_ORDER,
        IMAGE_CHANNEL_DATA_TYPE,
        SAMPLER_SNAP_WA,
        SAMPLER_ADDRESS,
        SAMPLER_NORMALIZED,
        LOCAL_POINTER,
        SURFACE,
        SAMPLER,
        INLINE_SAMPLER
    }

    public int sharedRegisters() {
        int end = 0;
        for (Input input : inputs) {
            end = Math.max(end, input.bytes == 0 ? 0 : input.place + input.bytes);
        }
        return Math.ceilDiv(end, REGISTER_BYTES);
    }
}
