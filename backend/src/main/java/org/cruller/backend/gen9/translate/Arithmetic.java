package org.cruller.backend.gen9.translate;

import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;
import static org.cruller.backend.ir.Type.I32;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Blending;
import org.cruller.backend.gen9.flow.Graph;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.gen9.flow.Storage;
import org.cruller.backend.gen9.flow.Strides;
import org.cruller.backend.gen9.isa.Argument;
import org.cruller.backend.gen9.isa.Argument.Direct;
import org.cruller.backend.gen9.isa.DataType;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.Opcode;

/** Carries out an arithmetic instruction: reads and computes all its slices, and only then writes them. */
final class Arithmetic {
    private final Position at;
    private final Code code;
    private final Regions regions;
    private final Enables enables;

    Arithmetic(Position at, Regions regions, Enables enables) {
        this.at = at;
        this.regions = regions;
        this.enables = enables;
        code = at.code;
    }

    void translate() {
        Strides strides = at.facts.strides();
        List<Runnable> writes = new ArrayList<>();
        for (Slice slice : Slice.of(at.instruction())) {
            int stride = strides.ofResult(at.index(), slice);
            boolean isScalar = stride != Graph.UNKNOWN || strides.isUniform(at.index(), slice);
            Outcome outcome = compute(isScalar ? slice.firstChannel() : slice);
            Operand chosen = chosen(slice);
            writes.add(() -> write(slice, outcome, stride, chosen));
        }
        writes.forEach(Runnable::run);
    }

    private Outcome compute(Slice slice) {
        EuInstruction instruction = slice.instruction();
        List<Operand> sources = new ArrayList<>();
        for (Argument source : instruction
                .sources()
                .subList(
                        0,
                        instruction.opcode() == Opcode.SMOV
                                ? 1
                                : instruction.sources().size())) {
            sources.add(regions.read(source, slice));
        }
        if (instruction.opcode() == Opcode.MAC) {
            sources.add(
                    regions.read(Storage.accumulator(instruction.destination().type()), slice));
        }
        if (at.facts.rounding().isNearest(at.index()) || !rounds(instruction)) {
            return operate(slice, sources);
        }
        DirectedRounding rounding = new DirectedRounding(at);
        return Outcome.of(rounding.leave(operate(slice, rounding.enter(sources)).value()));
    }

    private Outcome operate(Slice slice, List<Operand> sources) {
        EuInstruction instruction = slice.instruction();
        return instruction.source(0).type().isReal()
                ? new RealOperations(code, instruction, sources).compute(() -> enables.byPredicate(slice))
                : new IntegerOperations(code, instruction, sources).compute(() -> enables.byPredicate(slice));
    }

    private static boolean rounds(EuInstruction instruction) {
        DataType to = instruction.destination().type();
        return to.isReal()
                && switch (instruction.opcode()) {
                    case ADD, MUL, MAC, MAD, LRP -> true;
                    case MOV -> instruction.source(0).type() != to;
                    default -> false;
                };
    }

    /** The channels that the instruction itself chooses to write. */
    private Operand chosen(Slice slice) {
        EuInstruction instruction = slice.instruction();
        if (instruction.opcode() == Opcode.SEL) {
            return Lanes.always(slice.count());
        }
        Operand predicate = enables.byPredicate(slice);
        if (instruction.opcode() != Opcode.SMOV) {
            return predicate;
        }
        Operand bits = regions.read(instruction.source(1), new Slice(instruction, 0, 1));
        return code.and(predicate, Lanes.fromBits(code, code.resize(bits, I32, false), slice.start(), slice.count()));
    }

    private void write(Slice slice, Outcome outcome, int stride, Operand chosen) {
        EuInstruction instruction = slice.instruction();
        Argument to = instruction.destination();
        Blending blending = at.facts.blending();
        Operand enabled = blending.keepsResults(at.index()) ? code.and(chosen, enables.byMask(slice)) : chosen;
        if (stride == Graph.UNKNOWN) {
            regions.write(to, slice, widened(outcome.value(), slice), enabled);
        } else {
            regions.writeRising(slice.addresses((Direct) to)[0] / REGISTER_BYTES, outcome.value(), stride);
        }
        Operand second = outcome.second() != null ? outcome.second() : outcome.value();
        if (instruction.opcode() == Opcode.MATH && outcome.second() != null && to instanceof Direct quotient) {
            regions.write(Storage.remainder(quotient, instruction.channels()), slice, widened(second, slice), enabled);
        } else if (instruction.writesAccumulator()) {
            regions.write(Storage.accumulator(to.type()), slice, widened(second, slice), enabled);
        }
        if (instruction.setsFlags()) {
            boolean rises = stride != Graph.UNKNOWN && stride != 0;
            Operand flags = outcome.flags() != null
                    ? outcome.flags()
                    : test(
                            rises ? Lanes.rising(code, outcome.value(), stride, slice.count()) : outcome.value(),
                            instruction);
            boolean keeps = blending.keepsFlags(at.index());
            enables.setFlags(slice, widened(flags, slice), keeps ? code.and(chosen, enables.byMask(slice)) : chosen);
        }
    }

    private Operand test(Operand value, EuInstruction instruction) {
        boolean isSigned = instruction.destination().type().isSignedInteger();
        return new Conversions(code).test(instruction.condition(), value, value.like(0), isSigned);
    }

    private Operand widened(Operand value, Slice slice) {
        return Lanes.resize(code, value, slice.count());
    }
}
