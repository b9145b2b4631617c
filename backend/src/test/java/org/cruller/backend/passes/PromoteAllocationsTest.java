package org.cruller.backend.passes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PromoteAllocationsTest {
    private final Sketch k = new Sketch();
    private final Value variable = k.allocate(8);

    @Test
    void shouldCarryAVariableRoundALoop() {
        k.store(variable, Constant.i32(1));
        Instruction counter = k.beginLoop(Constant.i32(0));
        k.store(variable, k.code.apply(Op.MUL, k.load(Type.I32, variable), Constant.i32(3)));
        Value next = k.code.apply(Op.ADD, counter, Constant.i32(1));
        counter.addIncoming(k.code.block(), next);
        k.endLoop(next);
        k.finish(k.load(Type.I32, variable));
        k.improve(PromoteAllocations::run);
        assertEquals(List.of(Constant.i32(81)), k.run(4, 0));
    }

    @Test
    void shouldJoinAndCutOverlappingAccesses() {
        k.store(variable, k.wide);
        k.store(k.code.offset(variable, 3), k.code.resize(k.x, Type.I16, false));
        k.store(k.buffer, k.load(Type.F32, k.code.offset(variable, 4)));
        k.finish(k.load(Type.I64, variable));
        k.improve(PromoteAllocations::run);
        assertEquals(
                List.of(new Constant(Type.F32, 0x112233aa), Constant.i64(0x112233aabb667788L)),
                k.run(0xaabb, 0x1122334455667788L));
    }

    @Test
    void shouldReadZeroWhereNothingWasStored() {
        k.finish(k.load(Type.I32, variable));
        k.improve(PromoteAllocations::run);
        assertEquals("store(align 4) %p0, i32 0; return", k.body());
    }

    @Test
    void shouldLeaveAVariableOffset() {
        k.finish(k.load(Type.I32, k.code.apply(Op.OFFSET, variable, k.wide)));
        k.leaveAlone(PromoteAllocations::run);
    }

    @Test
    void shouldLeaveAVariableWhoseAddressIsStored() {
        k.finish(k.code.offset(variable, 4));
        k.leaveAlone(PromoteAllocations::run);
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 5, 8, Long.MAX_VALUE})
    void shouldLeaveAnAccessOutOfBoundsToBeReported(long offset) {
        k.finish(k.load(Type.I32, k.code.offset(variable, offset)));
        k.leaveAlone(PromoteAllocations::run);
    }
}
