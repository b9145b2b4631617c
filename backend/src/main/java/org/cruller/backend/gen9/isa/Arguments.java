package org.cruller.backend.gen9.isa;

import static org.cruller.backend.gen9.isa.DataType.B;
import static org.cruller.backend.gen9.isa.DataType.D;
import static org.cruller.backend.gen9.isa.DataType.DF;
import static org.cruller.backend.gen9.isa.DataType.F;
import static org.cruller.backend.gen9.isa.DataType.HF;
import static org.cruller.backend.gen9.isa.DataType.Q;
import static org.cruller.backend.gen9.isa.DataType.UB;
import static org.cruller.backend.gen9.isa.DataType.UD;
import static org.cruller.backend.gen9.isa.DataType.UQ;
import static org.cruller.backend.gen9.isa.DataType.UV;
import static org.cruller.backend.gen9.isa.DataType.UW;
import static org.cruller.backend.gen9.isa.DataType.V;
import static org.cruller.backend.gen9.isa.DataType.VF;
import static org.cruller.backend.gen9.isa.DataType.W;

import java.util.List;
import org.cruller.backend.gen9.isa.Argument.Direct;
import org.cruller.backend.gen9.isa.Argument.Modifier;
import org.cruller.backend.gen9.isa.Argument.Region;

/** Decodes the operands of instructions with up to two sources. */
final class Arguments {
    private static final int GENERAL_FILE = 1;
    private static final int IMMEDIATE_FILE = 3;
    private static final int OWN_ADDRESS = 15;
    private static final List<DataType> REGISTER_TYPES = List.of(UD, D, UW, W, UB, B, DF, F, UQ, Q, HF);
    private static final List<DataType> IMMEDIATE_TYPES = List.of(UD, D, UW, W, UV, VF, V, F, UQ, Q, DF, HF);
    private static final List<Modifier> MODIFIERS =
            List.of(Modifier.NONE, Modifier.ABSOLUTE, Modifier.NEGATED, Modifier.NEGATED_ABSOLUTE);

    /** Where each source has its register file and type, its register and region, and its address offset's sign. */
    private static final int[] FILE_BIT = {41, 89};

    private static final int[] REGISTER_BIT = {64, 96};
    private static final int[] SIGN_BIT = {95, 121};

    private Arguments() {}

    static boolean hasImmediate(Encoding bits) {
        return file(bits, 0) == IMMEDIATE_FILE || file(bits, 1) == IMMEDIATE_FILE;
    }

    static Argument destination(Encoding bits) {
        DataType type = pick(REGISTER_TYPES, bits.get(40, 37));
        if (bits.bit(8)) {
            return direct(bits.get(36, 35), bits.get(60, 53), bits.get(52, 52) * 16, Region.strided(1), type, 0);
        }
        Region region = Region.strided(Math.max(1, stride(bits.get(62, 61))));
        return bits.bit(63)
                ? new Argument.Indirect(
                        bits.get(60, 57), addressOffset(bits.bit(47), bits.get(56, 48)), region, type, Modifier.NONE)
                : direct(bits.get(36, 35), bits.get(60, 53), bits.get(52, 48), region, type, 0);
    }

    static Argument source(Encoding bits, int index) {
        int typeNumber = bits.get(FILE_BIT[index] + 5, FILE_BIT[index] + 2);
        if (file(bits, index) == IMMEDIATE_FILE) {
            DataType type = pick(IMMEDIATE_TYPES, typeNumber);
            int width = type.isPacked() ? Integer.SIZE : type.bits();
            return new Argument.Immediate(
                    width == Long.SIZE ? bits.high() : Integer.toUnsignedLong(bits.get(95 + width, 96)), type);
        }
        int at = REGISTER_BIT[index];
        DataType type = pick(REGISTER_TYPES, typeNumber);
        int modifier = bits.get(at + 14, at + 13);
        int register = bits.get(at + 12, at + 5);
        int vertical = bits.get(at + 24, at + 21);
        if (bits.bit(8)) {
            Region whole = Region.strided(vertical == 0 ? 0 : 1);
            return direct(file(bits, index), register, bits.get(at + 4, at + 4) * 16, whole, type, modifier);
        }
        Region region = new Region(
                vertical == OWN_ADDRESS ? Region.OWN_ADDRESS : stride(vertical),
                1 << bits.get(at + 20, at + 18),
                stride(bits.get(at + 17, at + 16)));
        if (bits.bit(at + 15)) {
            int offset = addressOffset(bits.bit(SIGN_BIT[index]), bits.get(at + 8, at));
            return new Argument.Indirect(bits.get(at + 12, at + 9), offset, region, type, MODIFIERS.get(modifier));
        }
        return direct(file(bits, index), register, bits.get(at + 4, at), region, type, modifier);
    }

    /** The registers of a payload or a response. */
    static Direct whole(int file, int register) {
        return direct(file, register, 0, Region.strided(1), UD, 0);
    }

    static Direct direct(int file, int register, int offset, Region region, DataType type, int modifier) {
        return file == GENERAL_FILE
                ? new Direct(Bank.GENERAL, register, offset, region, type, MODIFIERS.get(modifier))
                : new Direct(Bank.of(register >> 4), register & 0xf, offset, region, type, MODIFIERS.get(modifier));
    }

    static DataType pick(List<DataType> types, int number) {
        if (number >= types.size()) {
            throw new IsaException("an operand has the reserved type " + number);
        }
        return types.get(number);
    }

    private static int file(Encoding bits, int source) {
        return bits.get(FILE_BIT[source] + 1, FILE_BIT[source]);
    }

    private static int stride(int number) {
        return 1 << number >> 1;
    }

    private static int addressOffset(boolean isNegative, int nineBits) {
        return isNegative ? nineBits - 512 : nineBits;
    }
}
