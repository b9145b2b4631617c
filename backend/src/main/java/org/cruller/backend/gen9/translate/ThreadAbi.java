package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.POINTER;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Storage;

/**
 * The memory that translated code shares with the emulator. Its entry point is called as a kernel's is, with a
 * dispatch, a workspace and a range of groups.
 *
 * <pre>
 * the dispatch's payload
 *    0  shared registers     u64 host address
 *    8  own registers        u64 host address of the first thread's
 *   16  general state base   u64 GPU address
 *   24  threads in a group   u32
 *   28  last thread's mask   u32
 *   32  scratch offset       u32, from the general state base
 *   36  scratch per thread   u32
 *
 * workspace
 *    0  fault                u64 kind (0 for none), u64 address, u64 instruction, u64 group
 *   32  first thread slot    u32
 *   40  latest group         u64
 *   48  latest range found   u64 offset in the resident list
 *   64  sink                 where channels that are off read and write
 *  256  pixels               rows of 16 dwords: u, v, r, whether the channel is on, red, green, blue, alpha
 *  768  image units          32 bytes each: u64 entry point, u64 dispatch, u64 workspace
 * 12288 local memory
 * then each thread's state
 * </pre>
 */
public final class ThreadAbi {
    public static final String ENTRY = "gen9_kernel";

    public static final int SHARED_REGISTERS = 0;
    public static final int OWN_REGISTERS = 8;
    public static final int GENERAL_BASE = 16;
    public static final int THREADS = 24;
    public static final int LAST_MASK = 28;
    public static final int SCRATCH_OFFSET = 32;
    public static final int SCRATCH_BYTES = 36;

    public static final int FAULT_KIND = 0;
    public static final int FAULT_ADDRESS = 8;
    public static final int FAULT_INSTRUCTION = 16;
    public static final int FAULT_GROUP = 24;
    public static final int READ_FAULT = 1;
    public static final int WRITE_FAULT = 2;
    public static final int RETURN_FAULT = 3;
    public static final int FIRST_SLOT = 32;
    static final int GROUP = 40;
    public static final int LATEST_RANGE = 48;
    static final int SINK = 64;
    public static final int PIXELS = 256;
    public static final int PIXEL_CHANNELS = 16;
    public static final int PIXEL_BYTES = 8 * PIXEL_CHANNELS * Integer.BYTES;
    static final int COLOUR_BYTES = PIXEL_BYTES / 2;
    static final int COLOURS = PIXELS + PIXEL_BYTES - COLOUR_BYTES;
    public static final int IMAGE_UNITS = 768;
    public static final int IMAGE_UNIT_BYTES = 32;
    static final int LOCAL_MEMORY = 12288;
    static final int MAX_IMAGE_UNITS = (LOCAL_MEMORY - IMAGE_UNITS) / IMAGE_UNIT_BYTES;
    static final int STATES = LOCAL_MEMORY + KernelInfo.MAX_LOCAL_BYTES;

    /** A thread's state: its registers, the dwords that are kept as scalars, r0, its next barrier, and its masks. */
    static final int STATE_SCALARS = Storage.BYTES;

    static final int STATE_HEADER = 2 * Storage.BYTES;
    static final int STATE_RESUME = STATE_HEADER + REGISTER_BYTES;
    static final int STATE_MASKS = STATE_RESUME + Integer.BYTES;
    static final int STATE_BYTES = 141 * 64;

    static final Operand DISPATCH = new Operand(POINTER, "%dispatch");
    static final Operand LAUNCH = new Operand(POINTER, "%launch");
    static final Operand WORKSPACE = new Operand(POINTER, "%workspace");
    static final Operand STATE = new Operand(POINTER, "%state");

    private ThreadAbi() {}

    public static long workspaceBytes(int threads) {
        return STATES + (long) threads * STATE_BYTES;
    }
}
