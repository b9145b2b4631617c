package org.cruller.backend.gen9.isa;

/** Expands a 64-bit instruction. Most of its fields are indices into the hardware's tables of common bit patterns. */
final class Compaction {
    private static final int[] CONTROLS = {
        0x00002, 0x04000, 0x04001, 0x04002, 0x04003, 0x04004, 0x04005, 0x04007, 0x04008, 0x04009, 0x0400d, 0x06000,
        0x06001, 0x06002, 0x06003, 0x06004, 0x06005, 0x06007, 0x06009, 0x0600d, 0x06010, 0x06100, 0x08000, 0x08002,
        0x08004, 0x08100, 0x16000, 0x16010, 0x18000, 0x18100, 0x28000, 0x28100
    };
    private static final int[] TYPES = {
        0x40001, 0x40040, 0x40041, 0x400c1, 0x4015d, 0x405dd, 0x40741, 0x40745, 0x4075d, 0x41041, 0x43040, 0x43041,
        0x45145, 0x47144, 0x47145, 0x5c75d, 0x5d71d, 0x5d75c, 0x5d75d, 0x5f75c, 0x0040c, 0x4005d, 0x40145, 0x41040,
        0x45144, 0x47104, 0x49209, 0x5775d, 0x5f75d, 0x4f34c, 0x49248, 0x4b248
    };
    private static final int[] SUBREGISTERS = {
        0x0000, 0x0001, 0x0008, 0x000f, 0x0010, 0x0080, 0x0100, 0x0180, 0x0200, 0x0210, 0x0280, 0x1000, 0x1001, 0x1081,
        0x1082, 0x1083, 0x1084, 0x1087, 0x1088, 0x108e, 0x108f, 0x1180, 0x11e8, 0x2000, 0x2180, 0x3000, 0x3c87, 0x4000,
        0x5000, 0x6000, 0x7000, 0x701c
    };
    private static final int[] REGIONS = {
        0x000, 0x002, 0x010, 0x012, 0x018, 0x020, 0x028, 0x048, 0x050, 0x070, 0x078, 0x300, 0x302, 0x308, 0x310, 0x312,
        0x320, 0x328, 0x338, 0x340, 0x342, 0x348, 0x350, 0x360, 0x368, 0x370, 0x371, 0x378, 0x468, 0x469, 0x46a, 0x588
    };
    private static final int[] THREE_SOURCE_CONTROLS = {0x806001, 0x006001, 0x008001, 0x008021};

    /** All floats with all channels written, and at most one source negated. */
    private static final int[] THREE_SOURCE_MODIFIERS = {0xf000, 0xf002, 0xf008, 0xf020};

    private Compaction() {}

    static Encoding expand(Encoding small) {
        Encoding full = Encoding.ZERO.with(6, 0, small.get(6, 0));
        return Opcode.of(small.get(6, 0)).format() == Opcode.Format.THREE_SOURCES
                ? threeSources(small, full)
                : twoSources(small, full);
    }

    private static Encoding twoSources(Encoding small, Encoding opcode) {
        int control = CONTROLS[small.get(12, 8)];
        int types = TYPES[small.get(17, 13)];
        int subregisters = SUBREGISTERS[small.get(22, 18)];
        Encoding full = opcode.with(8, 8, control)
                .with(34, 34, control >> 1)
                .with(10, 9, control >> 2)
                .with(23, 12, control >> 4)
                .with(33, 31, control >> 16)
                .with(46, 35, types)
                .with(94, 89, types >> 12)
                .with(63, 61, types >> 18)
                .with(52, 48, subregisters)
                .with(68, 64, subregisters >> 5)
                .with(28, 28, small.get(23, 23))
                .with(27, 24, small.get(27, 24))
                .with(88, 77, REGIONS[small.get(34, 30)])
                .with(60, 53, small.get(47, 40))
                .with(76, 69, small.get(55, 48));
        if (Arguments.hasImmediate(full)) {
            int thirteenBits = small.get(39, 35) << 8 | small.get(63, 56);
            return full.with(127, 96, thirteenBits << 19 >> 19);
        }
        return full.with(100, 96, subregisters >> 10)
                .with(108, 101, small.get(63, 56))
                .with(120, 109, REGIONS[small.get(39, 35)]);
    }

    private static Encoding threeSources(Encoding small, Encoding opcode) {
        int control = THREE_SOURCE_CONTROLS[small.get(9, 8)];
        Encoding full = opcode.with(28, 8, control)
                .with(34, 32, control >> 21)
                .with(31, 31, small.get(31, 31))
                .with(55, 37, THREE_SOURCE_MODIFIERS[small.get(11, 10)])
                .with(63, 56, small.get(18, 12));
        for (int source = 0; source < 3; source++) {
            int at = GroupedArguments.sourceBit(source);
            int replicates = source == 0 ? 28 : 31 + source;
            full = full.with(at, at, small.get(replicates, replicates))
                    .with(at + 8, at + 1, GroupedArguments.IN_ORDER)
                    .with(at + 11, at + 9, small.get(36 + 3 * source, 34 + 3 * source))
                    .with(at + 19, at + 12, small.get(49 + 7 * source, 43 + 7 * source));
        }
        return full;
    }
}
