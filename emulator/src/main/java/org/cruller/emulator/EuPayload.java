package org.cruller.emulator;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static org.cruller.backend.gen9.isa.Bank.GENERAL_REGISTERS;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.gen9.flow.ThreadShape;
import org.cruller.backend.gen9.translate.ThreadAbi;
import org.cruller.intel.gen9.Fields.Walker;
import org.cruller.intel.gen9.InterfaceDescriptor;

/** Finds the registers that a walker's threads start with, and tells translated code where they are. */
final class EuPayload {
    private static final String PAYLOAD = "the payload";
    private static final int WORDS_IN_SLICE = 8;

    private final MemorySegment launch;

    EuPayload(MemorySegment launch) {
        this.launch = launch;
    }

    /** In memory the shared registers come first, and then each thread's own. */
    ThreadShape set(Request request, int[] walker, int at, int[] descriptor) {
        int threads = InterfaceDescriptor.threads(descriptor);
        int channels = Walker.lanes(Walker.SIMD_SIZE.get(walker, at));
        int shared = InterfaceDescriptor.sharedRegisters(descriptor);
        int own = InterfaceDescriptor.ownRegisters(descriptor);
        long bytes = (shared + (long) threads * own) * REGISTER_BYTES;
        int given = Walker.INDIRECT_BYTES.get(walker, at);
        if (given < bytes || 1 + own + shared > GENERAL_REGISTERS) {
            throw new BatchException("a payload of " + given + " bytes does not suit " + threads + " threads that have "
                    + own + " registers of their own and share " + shared);
        }
        ContextState state = request.state();
        long offset = Walker.INDIRECT_OFFSET.getUnsigned(walker, at);
        long host = bytes == 0 ? 0 : request.translate(state.indirect.address(offset, bytes, PAYLOAD), bytes, PAYLOAD);
        long firstOwn = host + (long) shared * REGISTER_BYTES;
        int allChannels = -1 >>> (Integer.SIZE - channels);
        int lastMask = Walker.RIGHT_MASK.get(walker, at) & allChannels;
        launch.set(JAVA_LONG, ThreadAbi.SHARED_REGISTERS, host);
        launch.set(JAVA_LONG, ThreadAbi.OWN_REGISTERS, firstOwn);
        launch.set(JAVA_LONG, ThreadAbi.GENERAL_BASE, state.generalBase);
        launch.set(JAVA_INT, ThreadAbi.THREADS, threads);
        launch.set(JAVA_INT, ThreadAbi.LAST_MASK, lastMask);
        launch.set(JAVA_INT, ThreadAbi.SCRATCH_OFFSET, state.scratchOffset);
        launch.set(JAVA_INT, ThreadAbi.SCRATCH_BYTES, state.scratchBytes);
        return new ThreadShape(channels, lastMask == allChannels, own, shared, idStrides(firstOwn, threads, own));
    }

    /** A single register is padding, whose contents must not make for different code. */
    private static List<Integer> idStrides(long firstOwn, int threads, int own) {
        if (own < 2) {
            return List.of();
        }
        int registerWords = REGISTER_BYTES / Short.BYTES;
        short[] words = new short[threads * own * registerWords];
        MemorySegment.copy(Host.MEMORY, JAVA_SHORT_UNALIGNED, firstOwn, words, 0, words.length);
        List<Integer> strides = new ArrayList<>();
        for (int register = 0; register < own; register++) {
            int stride = words[register * registerWords + 1] - words[register * registerWords];
            boolean holds = stride == 0 || stride == 1;
            for (int thread = 0; thread < threads && holds; thread++) {
                int start = (thread * own + register) * registerWords;
                holds = rises(words, start, stride) && rises(words, start + WORDS_IN_SLICE, stride);
            }
            strides.add(holds ? stride : -1);
        }
        return strides;
    }

    private static boolean rises(short[] words, int start, int stride) {
        for (int i = 0; i < WORDS_IN_SLICE; i++) {
            if (words[start] < 0 || words[start + i] != words[start] + i * stride) {
                return false;
            }
        }
        return true;
    }
}
