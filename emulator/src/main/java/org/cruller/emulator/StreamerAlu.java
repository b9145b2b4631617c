package org.cruller.emulator;

import static org.cruller.intel.gen9.GpuAddress.hex;

/**
 * Carries out one MI_MATH. Each dword after its header is a step, with an opcode in 12 bits and two operands in 10 each.
 * Only the 16 general registers, of 64 bits, outlast the command.
 */
final class StreamerAlu {
    private static final int NOOP = 0x000;
    private static final int LOAD = 0x080;
    private static final int LOAD_ZERO = 0x081;
    private static final int ADD = 0x100;
    private static final int SUBTRACT = 0x101;
    private static final int AND = 0x102;
    private static final int OR = 0x103;
    private static final int XOR = 0x104;
    private static final int STORE = 0x180;

    /** In the opcode of a load or a store: the value is complemented. */
    private static final int INVERTED = 0x400;

    private static final int FIRST_REGISTER_OFFSET = 0x2600;
    private static final int REGISTERS = 16;
    private static final int SOURCE_A = 0x20;
    private static final int SOURCE_B = 0x21;
    private static final int ACCUMULATOR = 0x31;
    private static final int ZERO_FLAG = 0x32;
    private static final int CARRY_FLAG = 0x33;

    private final ContextState state;
    private long a;
    private long b;
    private long accumulator;
    private boolean carries;

    private StreamerAlu(ContextState state) {
        this.state = state;
    }

    static void run(ContextState state, int[] steps, int from, int to) {
        StreamerAlu alu = new StreamerAlu(state);
        for (int i = from; i < to; i++) {
            alu.step(steps[i] >>> 20, steps[i] >> 10 & 0x3ff, steps[i] & 0x3ff);
        }
    }

    private void step(int opcode, int to, int from) {
        switch (opcode) {
            case NOOP -> {}
            case LOAD, STORE -> write(to, read(from));
            case LOAD | INVERTED, STORE | INVERTED -> write(to, ~read(from));
            case LOAD_ZERO -> write(to, 0);
            case LOAD_ZERO | INVERTED -> write(to, -1);
            case ADD -> accumulate(a + b, Long.compareUnsigned(a + b, a) < 0);
            case SUBTRACT -> accumulate(a - b, Long.compareUnsigned(a, b) < 0);
            case AND -> accumulate(a & b, false);
            case OR -> accumulate(a | b, false);
            case XOR -> accumulate(a ^ b, false);
            default -> throw new BatchException("MI_MATH has no opcode " + hex(opcode));
        }
    }

    private void accumulate(long result, boolean carry) {
        accumulator = result;
        carries = carry;
    }

    private long read(int operand) {
        return switch (operand) {
            case ACCUMULATOR -> accumulator;
            case ZERO_FLAG -> accumulator == 0 ? -1 : 0;
            case CARRY_FLAG -> carries ? -1 : 0;
            default ->
                (long) state.register(offsetOf(operand) + Integer.BYTES) << Integer.SIZE
                        | Integer.toUnsignedLong(state.register(offsetOf(operand)));
        };
    }

    private void write(int operand, long value) {
        switch (operand) {
            case SOURCE_A -> a = value;
            case SOURCE_B -> b = value;
            default -> {
                state.setRegister(offsetOf(operand), (int) value);
                state.setRegister(offsetOf(operand) + Integer.BYTES, (int) (value >>> Integer.SIZE));
            }
        }
    }

    private static int offsetOf(int register) {
        if (register >= REGISTERS) {
            throw new BatchException("MI_MATH cannot use operand " + hex(register) + " there");
        }
        return FIRST_REGISTER_OFFSET + register * Long.BYTES;
    }
}
