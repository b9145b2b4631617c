package org.cruller.backend.passes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem;
import org.junit.jupiter.api.Test;

class SimplifyTest {
    private final Sketch k = new Sketch();

    @Test
    void shouldReduceADiamondOnAConstantToOneBlock() {
        k.finish(diamond(Constant.FALSE));
        k.improve(SimplifyControlFlow::run);
        assertEquals("%0 = i32 mul %p1, %p1; store(align 4) %p0, %0; return", k.body());
    }

    @Test
    void shouldKeepADiamondOnAVariable() {
        k.finish(diamond(k.code.compare(Comparison.EQ, k.x, Constant.i32(1))));
        k.leaveAlone(Simplify::run);
    }

    @Test
    void shouldShareAnExpressionOnlyWithWhatDominatesIt() {
        k.store(k.buffer, k.code.apply(Op.ADD, k.x, k.x));
        k.store(k.buffer, diamond(k.code.compare(Comparison.EQ, k.x, Constant.i32(1))));
        k.finish(k.code.apply(Op.MUL, k.x, k.x));
        k.improve(CommonSubexpressions::run);
        assertEquals(1, k.count(Op.ADD));
        assertEquals(2, k.count(Op.MUL));
    }

    @Test
    void shouldTellExpressionsApartByTypeAndDetail() {
        k.store(k.buffer, k.code.workItem(WorkItem.Query.GLOBAL_ID, 0));
        k.store(k.buffer, k.code.workItem(WorkItem.Query.GLOBAL_ID, 1));
        k.store(k.buffer, k.code.resize(k.x, Type.I8, false));
        k.store(k.buffer, k.code.resize(k.x, Type.I16, false));
        k.store(k.buffer, k.load(Type.I32, k.buffer));
        k.finish(k.load(Type.I32, k.buffer));
        k.leaveAlone(CommonSubexpressions::run);
    }

    @Test
    void shouldReplaceAPhiThatNeverChanges() {
        Instruction same = k.beginLoop(k.x);
        same.addIncoming(k.code.block(), same);
        k.endLoop(same);
        k.finish(same);
        k.improve(RedundantPhis::run);
        assertEquals(0, k.count(Op.PHI));
        assertEquals(List.of(Constant.i32(5)), k.run(5, 0));
    }

    @Test
    void shouldRemoveACycleThatNothingUses() {
        Instruction unused = k.beginLoop(k.x);
        unused.addIncoming(k.code.block(), k.code.apply(Op.ADD, unused, k.load(Type.I32, k.buffer)));
        k.endLoop(k.x);
        k.finish(k.x);
        k.improve(DeadCode::run);
        assertEquals(0, k.count(Op.PHI) + k.count(Op.ADD) + k.count(Op.LOAD));
    }

    @Test
    void shouldKeepEveryEffect() {
        k.code.emit(Op.LOAD, Type.I32, new Detail.Access(4, true), List.of(k.buffer));
        k.code.emit(Op.ATOMIC, Type.I32, Atomic.ADD, List.of(k.buffer, k.x));
        k.code.emit(Op.BARRIER, Type.VOID);
        k.code.emit(Op.SAVE, Type.VOID, new Detail.Index(0), List.of(k.x));
        k.code.emit(Op.YIELD, Type.VOID, new Detail.Index(1), List.of());
        k.finish(k.x);
        k.leaveAlone(Simplify::run);
    }

    @Test
    void shouldFollowAConstantFromOneBranchToTheNext() {
        Value chosen = diamond(k.code.compare(Comparison.EQ, k.x, k.x));
        Value same = k.code.compare(Comparison.NE, chosen, k.code.apply(Op.ADD, k.x, k.x));
        k.finish(diamond(same));
        k.improve(Simplify::run);
        assertEquals("%0 = i32 mul %p1, %p1; store(align 4) %p0, %0; return", k.body());
    }

    /** Gives {@code condition ? x + x : x * x}, by branches. */
    private Value diamond(Value condition) {
        Block sum = k.function.addBlock();
        Block product = k.function.addBlock();
        Block join = k.function.addBlock();
        Instruction phi = Instruction.phi(Type.I32);
        k.code.branch(condition, sum, product);
        for (Block side : List.of(sum, product)) {
            k.code.moveTo(side);
            phi.addIncoming(side, k.code.apply(side == sum ? Op.ADD : Op.MUL, k.x, k.x));
            k.code.jump(join);
        }
        k.code.moveTo(join);
        return k.code.add(phi);
    }
}
