package org.cruller.intel.gen9;

/** The fields of each {@link Command}. Dword 0 is the header. */
public final class Fields {
    private Fields() {}

    /** Stores dword 3, and dword 4 if the command has one. */
    public static final class StoreDataImm {
        public static final AddressField ADDRESS = new AddressField(1, 2);
        public static final int DATA_DWORD = 3;

        private StoreDataImm() {}
    }

    /** A longer command has further pairs of these. */
    public static final class LoadRegisterImm {
        public static final Bits REGISTER = new Bits(1, 0, 23);
        public static final Bits VALUE = Bits.whole(2);
        public static final int PAIR_DWORDS = 2;

        private LoadRegisterImm() {}
    }

    /** Stores 32 bits of a register. MI_LOAD_REGISTER_MEM, which loads them, has the same fields. */
    public static final class StoreRegisterMem {
        public static final Bits REGISTER = new Bits(1, 0, 23);
        public static final AddressField ADDRESS = new AddressField(2, 2);

        private StoreRegisterMem() {}
    }

    /** Copies 32 bits from one register to another. */
    public static final class LoadRegisterReg {
        public static final Bits SOURCE = new Bits(1, 0, 23);
        public static final Bits DESTINATION = new Bits(2, 0, 23);

        private LoadRegisterReg() {}
    }

    /** A jump, or at the second level a call. */
    public static final class BatchBufferStart {
        public static final Bits SECOND_LEVEL = new Bits(0, 22, 1);
        public static final AddressField ADDRESS = new AddressField(1, 2);

        private BatchBufferStart() {}
    }

    /** The selection changes only if its bits are set in the mask. */
    public static final class PipelineSelect {
        public static final Bits SELECTION = new Bits(0, 0, 2);
        public static final Bits SELECTION_MASK = new Bits(0, 8, 2);
        public static final int GPGPU = 2;

        private PipelineSelect() {}
    }

    /** Sets up the unit that starts threads. */
    public static final class MediaVfeState {
        /** Each thread's scratch space is 1 KiB shifted left by this. */
        public static final Bits SCRATCH_SIZE = new Bits(1, 0, 4);

        public static final Bits SCRATCH_KILOBYTE = new Bits(1, 10, 22);
        public static final Bits URB_ENTRIES = new Bits(3, 8, 8);
        public static final Bits MAX_THREADS_MINUS_ONE = new Bits(3, 16, 16);
        public static final Bits URB_ENTRY_SIZE = new Bits(5, 16, 16);

        private MediaVfeState() {}
    }

    /** Names the {@link InterfaceDescriptor}s in the dynamic state heap. */
    public static final class DescriptorLoad {
        public static final Bits BYTES = new Bits(2, 0, 17);
        public static final Bits OFFSET = Bits.whole(3);

        private DescriptorLoad() {}
    }

    /** Runs a box of work-groups. Its indirect data is the launch's payload. */
    public static final class Walker {
        public static final Bits PREDICATED = new Bits(0, 8, 1);
        public static final Bits INDIRECT_PARAMETERS = new Bits(0, 10, 1);
        public static final Bits DESCRIPTOR_INDEX = new Bits(1, 0, 6);
        public static final Bits INDIRECT_BYTES = new Bits(2, 0, 17);
        public static final Bits INDIRECT_OFFSET = Bits.whole(3);
        public static final Bits THREADS_MINUS_ONE = new Bits(4, 0, 6);

        /** A thread has 8 lanes shifted left by this. */
        public static final Bits SIMD_SIZE = new Bits(4, 30, 2);

        public static final Bits FIRST_X = Bits.whole(5);
        public static final Bits END_X = Bits.whole(7);
        public static final Bits FIRST_Y = Bits.whole(8);
        public static final Bits END_Y = Bits.whole(10);
        public static final Bits FIRST_Z = Bits.whole(11);
        public static final Bits END_Z = Bits.whole(12);

        /** The active lanes of a group's last thread. */
        public static final Bits RIGHT_MASK = Bits.whole(13);

        public static final Bits BOTTOM_MASK = Bits.whole(14);
        public static final int SIMD32 = 2;
        public static final int INDIRECT_ALIGNMENT = 64;
        public static final long MAX_GROUP_END = 0xffff_ffffL;

        private Walker() {}

        public static int lanes(int simdSize) {
            return 8 << simdSize;
        }
    }

    /** Waits, flushes caches, and then may write 64 bits. */
    public static final class PipeControl {
        public static final Bits FLAGS = Bits.whole(1);
        public static final Bits POST_SYNC = new Bits(1, 14, 2);
        public static final AddressField ADDRESS = new AddressField(2, 2);
        public static final int DATA_DWORD = 4;

        public static final int DATA_CACHE_FLUSH = 1 << 5;
        public static final int TEXTURE_CACHE_INVALIDATE = 1 << 10;
        public static final int RENDER_TARGET_FLUSH = 1 << 12;
        public static final int STREAMER_STALL = 1 << 20;

        public static final int NO_WRITE = 0;
        public static final int WRITE_DATA = 1;
        public static final int WRITE_TIMESTAMP = 3;

        private PipeControl() {}
    }
}
