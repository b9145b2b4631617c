package org.cruller.backend.passes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Printer;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScalarizeTest {
    private static final Type INT2 = new Type.Vector(Type.I32, 2);

    private final Sketch k = new Sketch();

    @Test
    void shouldLoadAndStoreAVectorInOneAccess() {
        k.finish(k.code.apply(Op.ADD, k.load(INT2, k.buffer), new Constant(INT2, 7)));
        k.improve(Scalarize::run);
        assertEquals(
                "%0 = i32x2 load(align 4) %p0; %1 = i32 extract %0, i32 0; %2 = i32 extract %0, i32 1; "
                        + "%3 = i32 add %1, i32 7; %4 = i32 add %2, i32 7; store(align 4) %p0, %3, %4; return",
                k.body());
    }

    @Test
    void shouldSplitAPhi() {
        Instruction pair = k.beginLoop(new Constant(INT2, 1));
        Value second = k.code.extract(pair, 1);
        Value sum = k.code.apply(Op.ADD, k.code.extract(pair, 0), second);
        pair.addIncoming(k.code.block(), k.code.emit(Op.BUILD, INT2, second, sum));
        k.endLoop(sum);
        k.finish(pair);
        k.improve(Scalarize::run);
        assertEquals(List.of(Constant.i32(8), Constant.i32(13)), k.run(20, 0));
    }

    @ParameterizedTest
    @CsvSource({"0, 9, 20, 10", "1, 10, 9, 20", "2, 10, 20, 10", "-1, 10, 20, 10"})
    void shouldSelectAtAVariableIndex(int index, int first, int second, int extracted) {
        Value pair = k.code.emit(Op.BUILD, INT2, Constant.i32(10), Constant.i32(20));
        k.store(k.buffer, k.code.apply(Op.INSERT, pair, Constant.i32(9), k.x));
        k.finish(k.code.emit(Op.EXTRACT, Type.I32, pair, k.x));
        k.improve(Scalarize::run);
        assertEquals(List.of(Constant.i32(first), Constant.i32(second), Constant.i32(extracted)), k.run(index, 0));
    }

    @Test
    void shouldRegroupBitsLowestFirst() {
        Value shorts = k.code.bitcast(k.wide, new Type.Vector(Type.I16, 4));
        k.store(k.buffer, k.code.bitcast(shorts, new Type.Vector(Type.F32, 2)));
        Value negative = k.code.compare(Comparison.SLT, shorts, Constant.zero(shorts.type()));
        k.finish(k.code.bitcast(negative, new Type.Int(4)));
        k.improve(Scalarize::run);
        assertEquals(
                List.of(Constant.real(Type.F32, 1), Constant.real(Type.F32, -2), new Constant(new Type.Int(4), 8)),
                k.run(0, 0xc00000003f800000L));
    }

    @Test
    void shouldStoreAnOddWidthInItsOwnBytes() {
        k.finish(k.code.resize(k.wide, new Type.Int(48), false));
        k.improve(SplitOddAccesses::run);
        assertEquals(
                List.of(new Constant(Type.I16, 0x3333), new Constant(Type.I16, 0x2222), new Constant(Type.I16, 0x1111)),
                k.run(0, 0x7777111122223333L));
    }

    @ParameterizedTest
    @CsvSource({"1, i8", "24, i8x3", "96, i32x3", "128, i64x2"})
    void shouldLoadAnOddWidthFromItsOwnBytes(int bits, String loaded) {
        k.finish(k.load(new Type.Int(bits), k.buffer));
        k.improve(SplitOddAccesses::run);
        assertEquals(loaded, Printer.print(k.function.instructions().getFirst().type()));
    }
}
