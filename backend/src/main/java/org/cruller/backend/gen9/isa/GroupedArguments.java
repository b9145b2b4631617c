package org.cruller.backend.gen9.isa;

import static org.cruller.backend.gen9.isa.DataType.D;
import static org.cruller.backend.gen9.isa.DataType.DF;
import static org.cruller.backend.gen9.isa.DataType.F;
import static org.cruller.backend.gen9.isa.DataType.HF;
import static org.cruller.backend.gen9.isa.DataType.UD;

import java.util.List;
import org.cruller.backend.gen9.isa.Argument.Region;

/**
 * Decodes the operands of instructions with three sources. They come in groups of four dwords, with a swizzle and a
 * write mask. Compute code uses those only to pick one element, or in {@code madm} to name an accumulator.
 */
final class GroupedArguments {
    /** The swizzle xyzw. */
    static final int IN_ORDER = 0xe4;

    private static final int FIRST_DOUBLE = 0x44;
    private static final int SECOND_DOUBLE = 0xee;
    private static final int WRITES_ALL = 0xf;
    private static final int GENERAL_FILE = 1;
    private static final List<DataType> TYPES = List.of(F, D, UD, DF, HF);

    private final Encoding bits;
    private final boolean isMacro;

    GroupedArguments(Encoding bits, Opcode opcode) {
        this.bits = bits;
        isMacro = opcode == Opcode.MADM;
    }

    static int sourceBit(int source) {
        return 64 + 21 * source;
    }

    /** Whether the write mask leaves a single element. */
    boolean isScalar() {
        return writeMask() != WRITES_ALL;
    }

    Argument destination() {
        DataType type = Arguments.pick(TYPES, bits.get(48, 46));
        int offset = bits.get(55, 53) * Integer.BYTES;
        if (isScalar()) {
            if (Integer.bitCount(writeMask()) != (type == DF ? 2 : 1)) {
                throw new IsaException("the emulator lacks the write mask " + Integer.toBinaryString(writeMask()));
            }
            offset += Integer.numberOfTrailingZeros(writeMask()) * Math.min(type.bytes(), Integer.BYTES);
        }
        return Arguments.direct(GENERAL_FILE, bits.get(63, 56), offset, Region.strided(1), type, 0);
    }

    Argument source(int index) {
        int at = sourceBit(index);
        DataType type = Arguments.pick(TYPES, bits.get(45, 43));
        if (index > 0 && (type == F || type == HF)) {
            type = bits.bit(37 - index) ? HF : F;
        }
        int offset = bits.get(at + 11, at + 9) * Integer.BYTES + bits.get(at + 20, at + 20) * Short.BYTES;
        int swizzle = bits.get(at + 8, at + 1);
        Region region = Region.strided(1);
        if (bits.bit(at)) {
            region = Region.SCALAR;
        } else if (!isMacro && type == DF && (swizzle == FIRST_DOUBLE || swizzle == SECOND_DOUBLE)) {
            region = Region.SCALAR;
            offset += swizzle == SECOND_DOUBLE ? Long.BYTES : 0;
        } else if (!isMacro && swizzle != IN_ORDER) {
            throw new IsaException("the emulator lacks the swizzle 0x" + Integer.toHexString(swizzle));
        } else if (isScalar()) {
            offset += Integer.numberOfTrailingZeros(writeMask()) * Math.min(type.bytes(), Integer.BYTES);
        }
        int modifier = bits.get(38 + 2 * index, 37 + 2 * index);
        return Arguments.direct(GENERAL_FILE, bits.get(at + 19, at + 12), offset, region, type, modifier);
    }

    private int writeMask() {
        return isMacro ? WRITES_ALL : bits.get(52, 49);
    }
}
