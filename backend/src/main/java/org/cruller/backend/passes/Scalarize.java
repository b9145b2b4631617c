package org.cruller.backend.passes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/**
 * Splits short vectors into scalars, since the SIMD lanes are for work-items. Afterwards a vector is only read, passed
 * in or returned, and only taken apart at constant indices. The function must have no calls.
 */
public final class Scalarize {
    private final Builder builder = new Builder(new Block());
    private final Map<Value, List<Value>> elements = new HashMap<>();
    private final Map<Value, Value> replacements = new HashMap<>();
    private final List<Instruction> phis = new ArrayList<>();

    private Scalarize() {}

    public static boolean run(Function function) {
        for (Instruction instruction : function.instructions()) {
            if (involvesVector(instruction) && !isFinal(instruction)) {
                SimplifyControlFlow.dropUnreachable(function);
                new Scalarize().rewrite(function);
                return true;
            }
        }
        return false;
    }

    private static boolean involvesVector(Instruction instruction) {
        for (Value operand : instruction.operands()) {
            if (operand.type() instanceof Type.Vector) {
                return true;
            }
        }
        return instruction.type() instanceof Type.Vector;
    }

    // Whatever else an extraction reads from is itself still to be split.
    private static boolean isFinal(Instruction instruction) {
        return instruction.op() == Op.LOAD
                || instruction.op() == Op.READ_IMAGE
                || (instruction.op() == Op.EXTRACT
                        && !(instruction.operand(0) instanceof Constant)
                        && instruction.operand(1) instanceof Constant index
                        && index.bits() >= 0
                        && index.bits() < instruction.operand(0).type().length());
    }

    private void rewrite(Function function) {
        for (Block block : ControlFlow.reversePostorder(function)) {
            List<Instruction> originals = new ArrayList<>(block.instructions());
            block.instructions().clear();
            builder.moveTo(block);
            if (block == function.entry()) {
                for (Parameter parameter : function.parameters()) {
                    takeApart(parameter);
                }
            }
            for (Instruction instruction : originals) {
                builder.at(instruction.source());
                if (involvesVector(instruction)) {
                    split(instruction);
                } else {
                    builder.add(instruction);
                }
            }
        }
        for (Instruction phi : phis) {
            connect(phi);
        }
        function.replaceUses(replacements);
    }

    private void takeApart(Value whole) {
        if (whole.type() instanceof Type.Vector vector) {
            List<Value> parts = new ArrayList<>();
            for (int i = 0; i < vector.length(); i++) {
                parts.add(builder.extract(whole, i));
            }
            elements.put(whole, parts);
        }
    }

    private void split(Instruction instruction) {
        List<Value> operands = instruction.operands();
        switch (instruction.op()) {
            case LOAD, READ_IMAGE -> takeApart(builder.add(instruction));
            case RETURN -> {
                Value whole = operands.getFirst();
                builder.emit(
                        Op.RETURN, Type.VOID, builder.emit(Op.BUILD, whole.type(), Detail.NONE, elementsOf(whole)));
            }
            case STORE -> {
                List<Value> scalars = new ArrayList<>();
                for (Value operand : operands) {
                    scalars.addAll(elementsOf(operand));
                }
                builder.emit(Op.STORE, Type.VOID, instruction.detail(), scalars);
            }
            case BUILD -> define(instruction, operands);
            case EXTRACT -> replacements.put(instruction, extract(elementsOf(operands.get(0)), operands.get(1)));
            case INSERT -> define(instruction, insert(elementsOf(operands.get(0)), operands.get(1), operands.get(2)));
            case BITCAST ->
                define(
                        instruction,
                        new BitString(builder, elementsOf(operands.get(0))).readElements(instruction.type()));
            case PHI -> define(instruction, emptyPhis(instruction));
            default -> define(instruction, elementwise(instruction));
        }
    }

    private void define(Instruction instruction, List<Value> parts) {
        if (instruction.type() instanceof Type.Vector) {
            elements.put(instruction, parts);
        } else {
            replacements.put(instruction, parts.getFirst());
        }
    }

    private List<Value> elementsOf(Value value) {
        if (!(value.type() instanceof Type.Vector vector)) {
            return List.of(value);
        }
        return value instanceof Constant splat
                ? Collections.nCopies(vector.length(), new Constant(vector.element(), splat.bits()))
                : requireNonNull(elements.get(value));
    }

    /** An index out of range gives the first element. */
    private Value extract(List<Value> parts, Value index) {
        if (index instanceof Constant known) {
            return parts.get(Long.compareUnsigned(known.unsigned(), parts.size()) < 0 ? (int) known.unsigned() : 0);
        }
        Value chosen = parts.getFirst();
        for (int i = 1; i < parts.size(); i++) {
            chosen = selectAt(index, i, parts.get(i), chosen);
        }
        return chosen;
    }

    /** An index out of range changes nothing. */
    private List<Value> insert(List<Value> parts, Value element, Value index) {
        List<Value> changed = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            changed.add(selectAt(index, i, element, parts.get(i)));
        }
        return changed;
    }

    private Value selectAt(Value index, int place, Value there, Value elsewhere) {
        Constant wanted = new Constant(index.type(), place);
        if (wanted.unsigned() != place) {
            return elsewhere;
        } else if (index instanceof Constant) {
            return index.equals(wanted) ? there : elsewhere;
        }
        return builder.select(builder.compare(Comparison.EQ, index, wanted), there, elsewhere);
    }

    private List<Value> elementwise(Instruction instruction) {
        List<Value> results = new ArrayList<>();
        for (int i = 0; i < instruction.type().length(); i++) {
            List<Value> scalars = new ArrayList<>();
            for (Value operand : instruction.operands()) {
                scalars.add(
                        operand.type() instanceof Type.Vector
                                ? elementsOf(operand).get(i)
                                : operand);
            }
            results.add(builder.emit(instruction.op(), instruction.type().element(), instruction.detail(), scalars));
        }
        return results;
    }

    private List<Value> emptyPhis(Instruction phi) {
        phis.add(phi);
        List<Value> parts = new ArrayList<>();
        for (int i = 0; i < phi.type().length(); i++) {
            parts.add(builder.add(Instruction.phi(phi.type().element())));
        }
        return parts;
    }

    private void connect(Instruction phi) {
        List<Value> parts = elementsOf(phi);
        for (int input = 0; input < phi.operands().size(); input++) {
            List<Value> incoming = elementsOf(phi.operand(input));
            for (int i = 0; i < parts.size(); i++) {
                ((Instruction) parts.get(i)).addIncoming(phi.targets().get(input), incoming.get(i));
            }
        }
    }
}
