package org.cruller.backend.codegen;

import java.util.List;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Detail.Access.Purpose;
import org.cruller.backend.ir.Type;

/**
 * Writes one atomic update, and orders atomic loads and stores. On x86 those are plain ones, even of vectors, and only
 * a sequentially consistent store needs a fence that is an instruction.
 */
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
            code.store(
                    atomic == Atomic.COMPARE_EXCHANGE
                            ? code.select(code.compare("eq", old, inputs.getFirst()), value, old)
                            : combine(code, atomic, old, value),
                    place);
            return old;
        }
        if (alwaysLocks(atomic)) {
            return locked(code, atomic, place, inputs);
        }
        // These often change nothing, which a load tells without taking the cache line from the other cores.
        Code.Variable old = code.variable(code.load(type, place, true));
        Operand seen = code.get(old);
        String done = code.newLabel();
        code.proceedIf(
                atomic == Atomic.COMPARE_EXCHANGE
                        ? code.compare("eq", seen, inputs.getFirst())
                        : code.compare("ne", seen, combine(code, atomic, seen, value)),
                done);
        code.set(old, locked(code, atomic, place, inputs));
        code.fallInto(done);
        return code.get(old);
    }

    static boolean alwaysLocks(Atomic atomic) {
        return atomic == Atomic.ADD || atomic == Atomic.SUB || atomic == Atomic.EXCHANGE;
    }

    static void orderBefore(Code code, Access access) {
        if (!access.isLoad() && purposeOf(access) != Purpose.PLAIN) {
            code.statement("fence release");
        }
    }

    static void orderAfter(Code code, Access access) {
        Purpose purpose = purposeOf(access);
        if (purpose == Purpose.SEQUENTIAL) {
            code.statement("fence seq_cst");
        } else if (purpose == Purpose.ATOMIC && access.isLoad()) {
            code.statement("fence acquire");
        }
    }

    // What only one thread uses is always in order.
    private static Purpose purposeOf(Access access) {
        return access.instruction().detail() instanceof Detail.Access plain
                        && plain.isAtomic()
                        && !access.isInWorkspace()
                ? plain.purpose()
                : Purpose.PLAIN;
    }

    /** What an update other than a compare-and-exchange makes of the old value, on scalars or vectors. */
    static Operand combine(Code code, Atomic atomic, Operand old, Operand value) {
        return switch (atomic) {
            case EXCHANGE, COMPARE_EXCHANGE -> value;
            case ADD, SUB, AND, OR, XOR -> code.binary(Arithmetic.lowerCase(atomic), old, value);
            case SMIN, SMAX, UMIN, UMAX -> code.intrinsic(Arithmetic.lowerCase(atomic), old, value);
        };
    }

    private static Operand locked(Code code, Atomic atomic, Operand place, List<Operand> inputs) {
        Operand value = inputs.getLast();
        Type type = value.type();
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
