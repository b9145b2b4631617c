package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.ir.Type.F32;
import static org.cruller.backend.ir.Type.I1;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.VOID;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Code.Variable;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.gen9.isa.Service;
import org.cruller.backend.ir.Type;

/** Updates memory for each of eight channels in turn. One host thread runs a whole group, so local memory needs no lock. */
final class AtomicUpdates {
    private final Service.Update update;
    private final Type element;

    AtomicUpdates(Service.Update update) {
        this.update = update;
        element = new Type.Int(update.bytes() * Byte.SIZE);
    }

    /** Gives what the channels get back. */
    Operand apply(Code code, Operand pointers, Operand enabled, List<Operand> sources) {
        if (update.space().isLocal()) {
            return inTurn(code, pointers, sources);
        }
        List<Operand> arguments = new ArrayList<>(List.of(pointers, Lanes.toBits(code, enabled)));
        arguments.addAll(sources);
        String name = "atomic." + update.operation() + "." + element.bits();
        return Helpers.call(
                code, name, Lanes.of(element, Slice.WIDTH), this::locked, arguments.toArray(Operand[]::new));
    }

    private Operand inTurn(Code code, Operand pointers, List<Operand> sources) {
        Operand results = Operand.constant(Lanes.of(element, Slice.WIDTH), 0);
        for (int channel = 0; channel < Slice.WIDTH; channel++) {
            Operand pointer = Lanes.at(code, pointers, channel);
            Operand old = code.load(element, pointer);
            Operand fresh = combine(code, old, ofChannel(code, sources, i32(channel)));
            code.store(fresh, pointer);
            results = withResult(code, results, i32(channel), old, fresh);
        }
        return results;
    }

    private Operand locked(Code code, List<Operand> given) {
        Variable results = code.variable(Operand.constant(Lanes.of(element, Slice.WIDTH), 0));
        code.repeat(i32(Slice.WIDTH), 1, channel -> {
            String next = code.newLabel();
            Operand bit = code.binary("lshr", code.resize(given.get(1), I32, false), channel);
            code.proceedIf(code.resize(bit, I1, false), next);
            Operand pointer = code.extract(given.get(0), channel);
            List<Operand> sources = ofChannel(code, given.subList(2, given.size()), channel);
            String again = code.newLabel();
            code.fallInto(again);
            Operand old = code.load(element, pointer, true);
            Operand fresh = combine(code, old, sources);
            String pair = "{" + Operand.nameOf(element) + ", i1} ";
            Operand swap = code.value(
                    VOID,
                    "cmpxchg " + pointer + ", " + old + ", " + fresh + " seq_cst seq_cst, align " + element.bytes());
            code.proceedIf(code.value(I1, "extractvalue " + pair + swap.text() + ", 1"), again);
            code.set(results, withResult(code, code.get(results), channel, old, fresh));
            code.fallInto(next);
        });
        return code.get(results);
    }

    private Operand withResult(Code code, Operand results, Operand channel, Operand old, Operand fresh) {
        Operand result = update.operation() == Service.Operation.PRE_DECREMENT ? fresh : old;
        return code.value(results.type(), "insertelement " + results + ", " + result + ", " + channel);
    }

    private static List<Operand> ofChannel(Code code, List<Operand> sources, Operand channel) {
        return sources.stream().map(source -> code.extract(source, channel)).toList();
    }

    private Operand combine(Code code, Operand old, List<Operand> sources) {
        Operand value = sources.isEmpty() ? old : sources.getFirst();
        return switch (update.operation()) {
            case AND -> code.binary("and", old, value);
            case OR -> code.binary("or", old, value);
            case XOR -> code.binary("xor", old, value);
            case MOVE -> value;
            case INCREMENT -> code.add(old, 1);
            case DECREMENT, PRE_DECREMENT -> code.add(old, -1);
            case ADD -> code.add(old, value);
            case SUBTRACT -> code.binary("sub", old, value);
            case REVERSE_SUBTRACT -> code.binary("sub", value, old);
            case SIGNED_MAX -> code.intrinsic("smax", old, value);
            case SIGNED_MIN -> code.intrinsic("smin", old, value);
            case UNSIGNED_MAX -> code.intrinsic("umax", old, value);
            case UNSIGNED_MIN -> code.intrinsic("umin", old, value);
            case COMPARE_WRITE -> code.select(code.compare("eq", old, value), sources.get(1), old);
            case REAL_MAX -> code.select(compareReals(code, "ogt", value, old), value, old);
            case REAL_MIN -> code.select(compareReals(code, "olt", value, old), value, old);
            case REAL_COMPARE_WRITE -> code.select(compareReals(code, "oeq", value, old), sources.get(1), old);
        };
    }

    private static Operand compareReals(Code code, String predicate, Operand left, Operand right) {
        return code.compare(predicate, code.bitcast(left, F32), code.bitcast(right, F32));
    }
}
