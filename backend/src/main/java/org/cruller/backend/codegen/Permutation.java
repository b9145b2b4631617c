package org.cruller.backend.codegen;

import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I8;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Type;

/**
 * Gives each lane the element of the lane that it names, modulo their count. LLVM has no such instruction, so this uses
 * the target's own, on one register of ints at a time. Where the names are constants LLVM finds a cheaper shuffle.
 */
final class Permutation {
    private final Code code;
    private final Operand from;
    private final int lanes;
    private final int width;

    Permutation(Code code, Operand from) {
        this.code = code;
        lanes = from.type().length();
        this.from = code.binary("and", from, from.like(lanes - 1));
        width = Math.min(lanes, code.file().target().registers().lanes());
    }

    Operand of(Operand vector) {
        Type element = new Type.Int(vector.type().element().bits());
        Operand bits = code.bitcast(vector, vector.type().withElement(element));
        Operand moved = code.resize(ofInts(code.resize(bits, I32, false)), element, false);
        if (element.bits() > Integer.SIZE) {
            Operand shift = bits.like(Integer.SIZE);
            Operand high = ofInts(code.resize(code.binary("lshr", bits, shift), I32, false));
            moved = code.binary("or", moved, code.binary("shl", code.resize(high, element, false), shift));
        }
        return code.bitcast(moved, vector.type());
    }

    private Operand ofInts(Operand vector) {
        List<Operand> registers = new ArrayList<>();
        for (int target = 0; target < lanes; target += width) {
            Operand names = code.slice(from, target, width);
            Operand gathered = within(code.slice(vector, 0, width), names);
            for (int source = width; source < lanes; source += width) {
                Operand later = within(code.slice(vector, source, width), names);
                gathered = code.select(code.compare("sge", names, source), later, gathered);
            }
            registers.add(gathered);
        }
        return code.concatenate(registers);
    }

    private Operand within(Operand register, Operand names) {
        if (width == 4) {
            // SSE moves only bytes, so each name becomes those of its int's four.
            Operand first = code.multiply(code.binary("and", names, names.like(3)), 0x04040404);
            Type bytes = new Type.Vector(I8, 16);
            Operand picks = code.bitcast(code.add(first, 0x03020100), bytes);
            Operand moved = code.call(bytes, "llvm.x86.ssse3.pshuf.b.128", "", code.bitcast(register, bytes), picks);
            return code.bitcast(moved, register.type());
        }
        String instruction = width == 8 ? "llvm.x86.avx2.permd" : "llvm.x86.avx512.permvar.si.512";
        return code.call(register.type(), instruction, "", register, names);
    }
}
