package org.cruller.backend.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One operation in a block and, as a value, its result. Passes edit the operand and target lists in place. */
public final class Instruction implements Value {
    private final Op op;
    private final Type type;
    private final Detail detail;
    private final List<Value> operands;
    private final List<Block> targets = new ArrayList<>(0);
    private final SourceLine source;

    public Instruction(Op op, Type type, Detail detail, List<? extends Value> operands, SourceLine source) {
        this.op = op;
        this.type = type;
        this.detail = detail;
        this.operands = new ArrayList<>(operands);
        this.source = source;
    }

    /** A phi with no inputs yet. */
    public static Instruction phi(Type type) {
        return new Instruction(Op.PHI, type, Detail.NONE, List.of(), SourceLine.UNKNOWN);
    }

    /** An instruction like this one, in no block. */
    public Instruction copy() {
        Instruction copy = new Instruction(op, type, detail, operands, source);
        copy.targets.addAll(targets);
        return copy;
    }

    public Op op() {
        return op;
    }

    @Override
    public Type type() {
        return type;
    }

    public Detail detail() {
        return detail;
    }

    public List<Value> operands() {
        return operands;
    }

    public Value operand(int index) {
        return operands.get(index);
    }

    /** Replaces each operand that is a key by its value, following chains. */
    public void replaceOperands(Map<? extends Value, ? extends Value> replacements) {
        for (int i = 0; i < operands.size(); i++) {
            for (Value next = replacements.get(operands.get(i)); next != null; next = replacements.get(next)) {
                operands.set(i, next);
            }
        }
    }

    /** A terminator's successors, or the block that each operand of a phi comes from. */
    public List<Block> targets() {
        return targets;
    }

    public SourceLine source() {
        return source;
    }

    /** Whether it is an atomic update, load or store. */
    public boolean isAtomic() {
        return op == Op.ATOMIC || (detail instanceof Detail.Access access && access.isAtomic());
    }

    public void addIncoming(Block from, Value value) {
        targets.add(from);
        operands.add(value);
    }

    /** The value that this phi takes when control comes from the block. */
    public Value incoming(Block from) {
        return operands.get(targets.indexOf(from));
    }

    /** Forgets that control may come to this phi from the block, and gives the value that it brought. */
    public Value removeIncoming(Block from) {
        int index = targets.indexOf(from);
        targets.remove(index);
        return operands.remove(index);
    }
}
