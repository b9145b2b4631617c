package org.cruller.backend.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VerifierTest {
    private final Function function = new Function("k", Type.VOID, List.of(Type.I1));
    private final Builder code = new Builder(function.addBlock());
    private final Block entry = function.entry();
    private final Block side = function.addBlock();
    private final Block join = function.addBlock();
    private Instruction sum;

    @BeforeEach
    void buildTriangle() {
        code.branch(function.parameters().getFirst(), side, join);
        code.moveTo(side);
        sum = code.apply(Op.ADD, Constant.i32(1), Constant.i32(2));
        code.jump(join);
        code.moveTo(join);
    }

    @Test
    void shouldFindDominators() {
        code.emit(Op.RETURN, Type.VOID);
        Verifier.check(function);
        ControlFlow flow = new ControlFlow(function);
        assertEquals(List.of(entry, side, join), flow.blocks());
        assertEquals(List.of(side, join), flow.dominatorChildren(entry));
        assertFalse(flow.dominates(side, join));
    }

    @Test
    void shouldRefuseAUseThatItsDefinitionDoesNotDominate() {
        code.apply(Op.ABS, sum);
        assertRefused("'%1 = i32 abs %0': an operand's definition does not dominate it");
    }

    @Test
    void shouldRefuseMixedTypes() {
        code.apply(Op.ADD, Constant.i32(1), Constant.i64(1));
        assertRefused("'%1 = i32 add i32 1, i64 1': its types, operands or detail do not fit");
    }

    @Test
    void shouldRefuseAPhiThatLacksAnInput() {
        code.add(Instruction.phi(Type.I32)).addIncoming(side, sum);
        assertRefused("'%1 = i32 phi %0 from b1': a predecessor has no input");
    }

    @Test
    void shouldRefuseCodeAfterATerminator() {
        code.jump(side);
        assertRefused("'jump to b1': a terminator, and nothing else, ends a block");
    }

    private void assertRefused(String reason) {
        code.emit(Op.RETURN, Type.VOID);
        assertEquals(
                "Invalid IR in k, at " + reason,
                assertThrows(IrException.class, () -> Verifier.check(function)).getMessage());
    }
}
