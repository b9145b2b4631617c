package org.cruller.backend.abi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a launch may not do with its buffers. A kernel that was built for checks ends its {@link Payload} with a byte for
 * each binding table index, and that has a bit for each rule.
 */
public final class BufferRules {
    /** A reason to refuse accesses. */
    public enum Rule {
        READ_ONLY(1, false, true, "was created with CL_MEM_READ_ONLY"),
        WRITE_ONLY(2, true, false, "was created with CL_MEM_WRITE_ONLY"),
        MAPPED_TO_READ(4, false, true, "the host has mapped"),
        MAPPED_TO_WRITE(8, true, true, "the host has mapped for writing");

        private final int bit;
        private final boolean forbidsReads;
        private final boolean forbidsWrites;
        private final String reason;

        Rule(int bit, boolean forbidsReads, boolean forbidsWrites, String reason) {
            this.bit = bit;
            this.forbidsReads = forbidsReads;
            this.forbidsWrites = forbidsWrites;
            this.reason = reason;
        }

        /** Follows "the buffer, which". */
        public String reason() {
            return reason;
        }
    }

    private static final int LENGTH = KernelInfo.MAX_SURFACES;

    private BufferRules() {}

    /** The kernel with room for rules, unless its payload would pass the limit. */
    public static KernelInfo withRoom(KernelInfo kernel) {
        boolean fits = kernel.payloadBytes() <= Payload.ARGUMENTS_OFFSET + KernelInfo.MAX_ARGUMENT_BYTES - LENGTH;
        return fits ? kernel.withPayloadBytes(kernel.payloadBytes() + LENGTH) : kernel;
    }

    /** Replaces a surface's rules, if the kernel has room for them. */
    public static void set(MemorySegment payload, KernelInfo kernel, int bti, Set<Rule> rules) {
        if (hasRoom(kernel)) {
            int bits = rules.stream().mapToInt(rule -> rule.bit).sum();
            payload.set(JAVA_BYTE, offset(kernel, bti), (byte) bits);
        }
    }

    /** The rule that a read or a write of the surface would break, if there is one. */
    public static @Nullable Rule broken(MemorySegment payload, KernelInfo kernel, int bti, boolean writes) {
        int bits = hasRoom(kernel) ? payload.get(JAVA_BYTE, offset(kernel, bti)) : 0;
        for (Rule rule : Rule.values()) {
            if ((bits & rule.bit) != 0 && (writes ? rule.forbidsWrites : rule.forbidsReads)) {
                return rule;
            }
        }
        return null;
    }

    private static boolean hasRoom(KernelInfo kernel) {
        long end = Payload.ARGUMENTS_OFFSET;
        for (KernelParameter parameter : kernel.parameters()) {
            end = Math.max(end, (long) parameter.offset() + parameter.size());
        }
        return offset(kernel, 0) >= end;
    }

    private static long offset(KernelInfo kernel, int bti) {
        return (long) kernel.payloadBytes() - LENGTH + bti;
    }
}
