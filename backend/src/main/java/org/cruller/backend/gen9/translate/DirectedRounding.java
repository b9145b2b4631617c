package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import java.util.List;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Code.Variable;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.RoundingModes;
import org.cruller.backend.gen9.flow.Storage;

/**
 * Computes in cr0's rounding mode, by setting the processor's for a moment. LLVM moves arithmetic freely, so the
 * operands and the result pass through volatile memory to hold it between the two changes.
 */
final class DirectedRounding {
    /** Two bits for each of Gen9's modes (nearest, up, down, to zero): x86's number for it. */
    private static final int MODES = 0b11_01_10_00;

    private final Code code;
    private final Homes homes;
    private final int nearest;

    DirectedRounding(Position at) {
        code = at.code;
        homes = at.homes;
        nearest = at.facts.flushesDenormals() ? Mxcsr.FLUSHING : Mxcsr.USUAL;
    }

    /** Gives the operands to compute with until {@link #leave}. */
    List<Operand> enter(List<Operand> operands) {
        Operand control = homes.scalar(Storage.CONTROL * REGISTER_BYTES, Integer.BYTES);
        Operand mode = code.and(code.binary("lshr", control, i32(RoundingModes.SHIFT)), i32(RoundingModes.MASK));
        Operand own = code.and(code.binary("lshr", i32(MODES), code.multiply(mode, 2)), i32(RoundingModes.MASK));
        Mxcsr.set(code, code.add(code.multiply(own, 1 << Mxcsr.ROUNDING_SHIFT), nearest));
        return operands.stream().map(this::pinned).toList();
    }

    Operand leave(Operand result) {
        Operand kept = pinned(result);
        Mxcsr.set(code, i32(nearest));
        return kept;
    }

    private Operand pinned(Operand value) {
        Variable memory = code.variable(value.type());
        code.store(value, memory.address(), true);
        return code.load(value.type(), memory.address(), true);
    }
}
