package org.cruller.backend.codegen;

import java.util.List;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Type;

/** Writes one atomic update. */
final class Atomics {
    private Atomics() {}

    /**
     * Gives the old value.
     *
     * @param unshared whether only this host thread uses the memory, so that plain operations do
     */
    static Operand update(Code code, Atomic atomic, Operand place, List<Operand> inputs, boolean unshared) {
        Operand value = inputs.getLast();
        Type type = value.type();
        if (unshared) {
            Operand old = code.load(type, place);
            Operand updated =
                    switch (atomic) {
                        case EXCHANGE -> value;
                        case COMPARE_EXCHANGE -> code.select(code.compare("eq", old, inputs.getFirst()), value, old);
                        case ADD, SUB, AND, OR, XOR -> code.binary(Arithmetic.lowerCase(atomic), old, value);
                        case SMIN, SMAX, UMIN, UMAX -> code.intrinsic(Arithmetic.lowerCase(atomic), old, value);
                    };
            code.store(updated, place);
            return old;
        }
        if (atomic == Atomic.COMPARE_EXCHANGE) {
            Operand pair =
                    code.value(type, "cmpxchg " + place + ", " + inputs.getFirst() + ", " + value + " seq_cst seq_cst");
            return code.value(type, "extractvalue {" + Operand.nameOf(type) + ", i1} " + pair.text() + ", 0");
        }
        String name =
                switch (atomic) {
                    case EXCHANGE -> "xchg";
                    case SMIN -> "min";
                    case SMAX -> "max";
                    default -> Arithmetic.lowerCase(atomic);
                };
        return code.value(type, "atomicrmw " + name + " " + place + ", " + value + " seq_cst");
    }
}
