package org.cruller.intel.gen9;

import org.jspecify.annotations.Nullable;

/** The commands of a compute batch, and how a header dword names one and gives its length. */
public enum Command {
    MI_NOOP(0x0000, 0, 1),
    MI_BATCH_BUFFER_END(0x0500, 0, 1),
    MI_MATH(0x0d00, 0xff, 2),
    MI_STORE_DATA_IMM(0x1000, 0x3ff, 4),
    MI_LOAD_REGISTER_IMM(0x1100, 0xff, 3),
    MI_STORE_REGISTER_MEM(0x1200, 0xff, 4),
    MI_LOAD_REGISTER_MEM(0x1480, 0xff, 4),
    MI_LOAD_REGISTER_REG(0x1500, 0xff, 3),
    MI_BATCH_BUFFER_START(0x1880, 0xff, 3),
    STATE_BASE_ADDRESS(0x6101, 0xff, 19),
    PIPELINE_SELECT(0x6904, 0, 1),
    MEDIA_VFE_STATE(0x7000, 0xffff, 9),
    MEDIA_INTERFACE_DESCRIPTOR_LOAD(0x7002, 0xffff, 4),
    MEDIA_STATE_FLUSH(0x7004, 0xffff, 2),
    GPGPU_WALKER(0x7105, 0xff, 15),
    PIPE_CONTROL(0x7a00, 0xff, 6);

    private static final int LENGTH_BIAS = 2;
    private static final int MI_OPCODE_MASK = 0xff80;
    private static final @Nullable Command[] BY_OPCODE = new Command[0x8000];

    static {
        for (Command command : values()) {
            BY_OPCODE[command.opcode] = command;
        }
    }

    private final int opcode;
    private final int lengthMask;
    private final int dwords;

    Command(int opcode, int lengthMask, int dwords) {
        this.opcode = opcode;
        this.lengthMask = lengthMask;
        this.dwords = dwords;
    }

    public static @Nullable Command of(int header) {
        int opcode = header >>> 16;
        boolean isMemoryInterface = header >>> 29 == 0;
        return header < 0 ? null : BY_OPCODE[isMemoryInterface ? opcode & MI_OPCODE_MASK : opcode];
    }

    /** The length of the usual form. */
    public int dwords() {
        return dwords;
    }

    /** The length that a header of this command declares. */
    public int dwords(int header) {
        return lengthMask == 0 ? 1 : (header & lengthMask) + LENGTH_BIAS;
    }

    /** The length of the shortest form. Some drivers leave out the last dword of a pipe control. */
    public int minDwords() {
        return this == PIPE_CONTROL ? dwords - 1 : dwords;
    }

    /** The header of the usual form. */
    public int header() {
        return opcode << 16 | (lengthMask == 0 ? 0 : dwords - LENGTH_BIAS);
    }
}
