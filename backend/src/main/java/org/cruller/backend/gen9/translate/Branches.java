package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Code.Variable;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.gen9.flow.ThreadFlow;
import org.cruller.backend.gen9.isa.Argument;
import org.cruller.backend.gen9.isa.Argument.Direct;
import org.cruller.backend.gen9.isa.Bank;
import org.cruller.backend.gen9.isa.Channels;
import org.cruller.backend.gen9.isa.DataType;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.EuInstruction.Targets;
import org.cruller.backend.gen9.isa.IsaException;

/** Control flow. Each place where channels wait has a mask of them. */
final class Branches {
    private final Position at;
    private final Code code;
    private final ThreadFlow flow;
    private final Regions regions;
    private final Enables enables;
    private final Map<Integer, Variable> waiting = new HashMap<>();

    Branches(Position at, Regions regions, Enables enables) {
        this.at = at;
        this.regions = regions;
        this.enables = enables;
        code = at.code;
        flow = at.facts.flow();
    }

    static String label(int index) {
        return "at" + index;
    }

    /** Turns on the channels that have waited for the current instruction. */
    void collect() {
        if (flow.collectsChannels(at.index())) {
            Variable here = waitingAt(at.index());
            boolean isWhole = flow.isConverged(at.index());
            enables.setActive(isWhole ? enables.dispatched() : code.binary("or", enables.stored(), code.get(here)));
            code.set(here, i32(0));
        }
    }

    /** Ends the block with the current instruction. */
    void translate() {
        EuInstruction instruction = at.instruction();
        int index = at.index();
        switch (instruction.opcode()) {
            case JMPI -> jumpIf(enables.byPredicate(new Slice(instruction, 0, 1)));
            case IF -> leave(code.not(enables.predicateBits()));
            case BREAK, CONT -> leave(enables.predicateBits());
            case ELSE -> {
                park(own());
                jumpIf(isEmpty(code.get(waitingAt(index + 1))));
            }
            case ENDIF, JOIN -> jumpIf(isEmpty(own()));
            case WHILE -> loop(enables.predicateBits());
            case GOTO -> {
                Operand predicate = enables.predicateBits();
                Operand taking = ((Targets) instruction.extra()).isBackward() ? predicate : code.not(predicate);
                if (flow.loopsBack(index)) {
                    loop(taking);
                } else {
                    leave(taking);
                }
            }
            case CALL -> call(instruction);
            case RET -> giveBack(instruction);
            default -> throw new IsaException("the emulator lacks this instruction");
        }
    }

    /** Leaves the masks in the thread's state, before a barrier. */
    void save() {
        eachMask((mask, offset) -> code.store(code.get(mask), ThreadAbi.STATE, offset));
        code.store(enables.active(), ThreadAbi.STATE, ThreadAbi.STATE_MASKS);
    }

    void restore() {
        eachMask((mask, offset) -> code.set(mask, code.load(I32, ThreadAbi.STATE, offset)));
        enables.setActive(code.load(I32, ThreadAbi.STATE, ThreadAbi.STATE_MASKS));
    }

    private void eachMask(BiConsumer<Variable, Integer> action) {
        int offset = ThreadAbi.STATE_MASKS;
        for (int place : flow.waitingDuring(at.index()).stream().toArray()) {
            offset += Integer.BYTES;
            if (offset >= ThreadAbi.STATE_BYTES) {
                throw new IsaException("a barrier lies deeper in branches than the emulator can follow");
            }
            action.accept(waitingAt(place), offset);
        }
    }

    /** Some channels go ahead, and the thread jumps if none is left. */
    private void leave(Operand taking) {
        Operand own = own();
        Operand leaving = code.and(own, taking);
        park(leaving);
        jumpIf(code.compare("eq", leaving, own));
    }

    /** The thread goes back if any channel does. */
    private void loop(Operand taking) {
        Operand own = own();
        Operand staying = code.and(own, code.not(taking));
        park(staying);
        jumpIf(code.compare("ne", staying, own));
    }

    /** The caller's channels wait after the call, and the destination gets that address and those that call. */
    private void call(EuInstruction instruction) {
        Operand active = enables.active();
        Operand calling = code.and(own(), enables.predicateBits());
        Slice first = new Slice(instruction, 0, 1);
        regions.write(linkWord(instruction.destination(), 0), first, i32(instruction.next()), Operand.TRUE);
        regions.write(linkWord(instruction.destination(), 1), first, calling, Operand.TRUE);
        park(active);
        enables.setActive(calling);
        jumpIf(code.compare("ne", calling, 0));
    }

    private void giveBack(EuInstruction instruction) {
        if (instruction.channels().isPredicated()) {
            Operand staying = code.and(enables.active(), code.not(enables.predicateBits()));
            enables.setActive(staying);
            code.proceedIf(isEmpty(staying), label(at.index() + 1));
        }
        Operand address = regions.read(linkWord(instruction.source(0), 0), new Slice(instruction, 0, 1));
        for (int point : flow.returnPoints(at.index())) {
            code.proceedIf(code.compare("ne", address, flow.at(point).address()), label(point));
        }
        Faults.append(code, ThreadAbi.RETURN_FAULT, code.resize(address, I64, false), i32(instruction.address()));
        code.statement("ret " + i32(ThreadWriter.ENDED));
    }

    private static Direct linkWord(Argument link, int dword) {
        if (!(link instanceof Direct direct) || direct.bank() != Bank.GENERAL) {
            throw new IsaException("a return address must be in a general register");
        }
        return Direct.scalar(direct.register(), direct.offset() + dword * Integer.BYTES, DataType.UD);
    }

    private void park(Operand channels) {
        Variable place = waitingAt(flow.waitingPlace(at.index()));
        code.set(place, code.binary("or", code.get(place), channels));
        enables.setActive(code.and(enables.active(), code.not(channels)));
    }

    /** The active channels that the instruction speaks for. With only one, it speaks for all. */
    private Operand own() {
        Channels channels = at.instruction().channels();
        return channels.count() == 1 ? enables.active() : code.and(enables.active(), i32(channels.bits()));
    }

    private Operand isEmpty(Operand mask) {
        return code.compare("eq", mask, 0);
    }

    private void jumpIf(Operand condition) {
        String target = label(flow.jumpTarget(at.index()));
        if (condition.isTrue()) {
            code.jump(target);
        } else {
            code.branch(condition, target, label(at.index() + 1));
        }
    }

    private Variable waitingAt(int index) {
        return waiting.computeIfAbsent(index, _ -> code.prologue().variable(i32(0)));
    }
}
