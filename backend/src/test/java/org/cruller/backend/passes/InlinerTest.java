package org.cruller.backend.passes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.junit.jupiter.api.Test;

class InlinerTest {
    private final Sketch k = new Sketch();
    private final Function callee = new Function("f", Type.I32, List.of(Type.I32));
    private final Builder body = new Builder(callee.addBlock());
    private final Value argument = callee.parameters().getFirst();

    @Test
    void shouldJoinTheReturnsOfEachCopy() {
        Block negative = callee.addBlock();
        Block other = callee.addBlock();
        body.branch(body.compare(Comparison.SLT, argument, Constant.i32(0)), negative, other);
        body.moveTo(negative);
        body.emit(Op.RETURN, Type.VOID, Constant.i32(10));
        body.moveTo(other);
        body.emit(Op.RETURN, Type.VOID, body.apply(Op.MUL, argument, argument));
        k.finish(call(k.code, call(k.code, k.x)));
        k.improve(function -> Inliner.run(function, _ -> callee));
        assertEquals(List.of(Constant.i32(100)), k.run(-1, 0));
        assertEquals(List.of(Constant.i32(81)), k.run(3, 0));
    }

    @Test
    void shouldRefuseRecursionAtItsLine() {
        body.at(new SourceLine("a.cl", 7));
        body.emit(Op.RETURN, Type.VOID, call(body, argument));
        k.finish(call(k.code, k.x));
        assertEquals(
                "a.cl:7: function 'f' is recursive, which OpenCL C forbids",
                assertThrows(IrException.class, () -> Inliner.run(k.function, _ -> callee))
                        .getMessage());
    }

    private static Value call(Builder code, Value value) {
        return code.emit(Op.CALL, Type.I32, new Detail.Name("f"), List.of(value));
    }
}
