package org.cruller.backend.ir;

import java.util.List;

/** Appends instructions to a block. */
public final class Builder {
    private Block block;
    private SourceLine source = SourceLine.UNKNOWN;

    public Builder(Block block) {
        this.block = block;
    }

    public Block block() {
        return block;
    }

    public void moveTo(Block next) {
        block = next;
    }

    /** Gives the following instructions this place in the source. */
    public void at(SourceLine line) {
        source = line;
    }

    /** Appends an instruction that exists already. */
    public Instruction add(Instruction instruction) {
        block.instructions().add(instruction);
        return instruction;
    }

    public Instruction emit(Op op, Type type, Detail detail, List<? extends Value> operands) {
        return add(new Instruction(op, type, detail, operands, source));
    }

    public Instruction emit(Op op, Type type, Value... operands) {
        return emit(op, type, Detail.NONE, List.of(operands));
    }

    /** An operation whose result has the type of its first operand. */
    public Instruction apply(Op op, Value... operands) {
        return emit(op, operands[0].type(), operands);
    }

    public Instruction compare(Comparison comparison, Value left, Value right) {
        Type type = left.type() instanceof Type.Vector vector ? new Type.Vector(Type.I1, vector.length()) : Type.I1;
        return emit(Op.COMPARE, type, comparison, List.of(left, right));
    }

    public Instruction select(Value condition, Value ifTrue, Value ifFalse) {
        return emit(Op.SELECT, ifTrue.type(), condition, ifTrue, ifFalse);
    }

    /** The integer at another width. */
    public Value resize(Value value, Type type, boolean signed) {
        if (value.type().bits() == type.bits()) {
            return value;
        }
        return emit(
                value.type().bits() > type.bits() ? Op.TRUNCATE : signed ? Op.SIGN_EXTEND : Op.ZERO_EXTEND,
                type,
                value);
    }

    public Value bitcast(Value value, Type type) {
        return value.type().equals(type) ? value : emit(Op.BITCAST, type, value);
    }

    public Value offset(Value pointer, long bytes) {
        return bytes == 0 ? pointer : apply(Op.OFFSET, pointer, Constant.i64(bytes));
    }

    public Value extract(Value vector, int index) {
        return emit(Op.EXTRACT, vector.type().element(), vector, Constant.i32(index));
    }

    public Instruction workItem(WorkItem.Query query, int dimension) {
        return emit(Op.WORK_ITEM, Type.I64, new WorkItem(query, dimension), List.of());
    }

    public void jump(Block target) {
        emit(Op.JUMP, Type.VOID).targets().add(target);
    }

    public void branch(Value condition, Block ifTrue, Block ifFalse) {
        emit(Op.BRANCH, Type.VOID, condition).targets().addAll(List.of(ifTrue, ifFalse));
    }
}
