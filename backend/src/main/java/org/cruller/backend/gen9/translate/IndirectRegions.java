package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.gen9.isa.Bank.GENERAL_REGISTERS;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;
import static org.cruller.backend.ir.Type.I64;

import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.gen9.flow.Storage;
import org.cruller.backend.gen9.isa.Argument.Indirect;
import org.cruller.backend.gen9.isa.Argument.Region;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.ir.Type;

/** Operands that go through the address register. An address wraps around within the general registers. */
final class IndirectRegions {
    private static final int ADDRESS_MASK = GENERAL_REGISTERS * REGISTER_BYTES - 1;

    private final Code code;
    private final Homes homes;

    IndirectRegions(Code code, Homes homes) {
        this.code = code;
        this.homes = homes;
    }

    Operand read(Indirect operand, Slice slice) {
        Type element = Lanes.element(operand.type());
        Type type = Lanes.of(element, slice.count());
        if (isDense(operand, slice)) {
            return code.load(type, pointer(operand, slice.start()));
        }
        Operand all = Operand.constant(type, 0);
        for (int i = 0; i < slice.count(); i++) {
            Operand one = code.load(element, pointer(operand, slice.start() + i));
            all = code.value(type, "insertelement " + all + ", " + one + ", i32 " + i);
        }
        return all;
    }

    void write(Indirect operand, Slice slice, Operand value) {
        if (isDense(operand, slice)) {
            code.store(value, pointer(operand, slice.start()));
            return;
        }
        for (int i = 0; i < slice.count(); i++) {
            code.store(Lanes.at(code, value, i), pointer(operand, slice.start() + i));
        }
    }

    private static boolean isDense(Indirect operand, Slice slice) {
        Region region = operand.region();
        for (int i = 1; i < slice.count(); i++) {
            if (region.element(slice.start() + i) != region.element(slice.start()) + i) {
                return false;
            }
        }
        return true;
    }

    private Operand pointer(Indirect operand, int channel) {
        Region region = operand.region();
        int word = operand.addressWord() + (region.vertical() == Region.OWN_ADDRESS ? channel / region.width() : 0);
        if (word >= REGISTER_BYTES / Short.BYTES) {
            throw new IsaException("an operand needs more addresses than a0 has");
        }
        Operand base = homes.scalar(Storage.ADDRESS * REGISTER_BYTES + word * Short.BYTES, Short.BYTES);
        long offset = operand.offset()
                + (long) region.element(channel) * operand.type().bytes();
        return code.offset(
                ThreadAbi.STATE, code.and(code.add(code.resize(base, I64, false), offset), i64(ADDRESS_MASK)));
    }
}
