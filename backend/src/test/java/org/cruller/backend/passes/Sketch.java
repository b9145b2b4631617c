package org.cruller.backend.passes;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.cruller.backend.analysis.Verifier;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Printer;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** A small function under construction, with a buffer and two integers as its parameters. */
final class Sketch {
    static final Detail.Access ALIGNED = new Detail.Access(4, false);

    final Function function =
            new Function("k", Type.VOID, List.of(new Type.Pointer(AddressSpace.GLOBAL), Type.I32, Type.I64));
    final Builder code = new Builder(function.addBlock());
    final Value buffer = function.parameters().get(0);
    final Value x = function.parameters().get(1);
    final Value wide = function.parameters().get(2);

    /** Checks that the pass makes progress, leaves valid IR, and makes no progress a second time. */
    void improve(Predicate<Function> pass) {
        Verifier.check(function);
        assertTrue(pass.test(function), this::text);
        Verifier.check(function);
        assertFalse(pass.test(function), this::text);
    }

    void leaveAlone(Predicate<Function> pass) {
        Verifier.check(function);
        String before = text();
        assertFalse(pass.test(function), before);
        assertEquals(before, text());
    }

    /** Stores the value in the buffer, and returns. */
    void finish(Value result) {
        store(buffer, result);
        code.emit(Op.RETURN, Type.VOID);
    }

    void store(Value address, Value value) {
        code.emit(Op.STORE, Type.VOID, ALIGNED, List.of(address, value));
    }

    Value load(Type type, Value address) {
        return code.emit(Op.LOAD, type, ALIGNED, List.of(address));
    }

    Value allocate(int bytes) {
        Type pointer = new Type.Pointer(AddressSpace.PRIVATE);
        return code.emit(Op.ALLOCATE, pointer, new Detail.Allocation(bytes, 8), List.of());
    }

    /** Goes on in a new block that will jump to itself, and gives a phi there that starts with this value. */
    Instruction beginLoop(Value start) {
        Instruction phi = Instruction.phi(start.type());
        phi.addIncoming(code.block(), start);
        Block body = function.addBlock();
        code.jump(body);
        code.moveTo(body);
        return code.add(phi);
    }

    /** Ends a loop that runs until the counter reaches {@link #x}. */
    void endLoop(Value counter) {
        Block exit = function.addBlock();
        code.branch(code.compare(Comparison.SLT, counter, x), code.block(), exit);
        code.moveTo(exit);
    }

    long count(Op op) {
        return function.instructions().stream().filter(each -> each.op() == op).count();
    }

    String text() {
        return Printer.print(function);
    }

    /** The instructions alone, joined by semicolons. */
    String body() {
        return String.join(
                "; ",
                function.instructions().stream()
                        .map(instruction -> Printer.print(function, instruction))
                        .toList());
    }

    /** Runs scalar code that loads nothing, and gives what it stores. */
    List<Constant> run(int xValue, long wideValue) {
        Map<Value, Constant> values = new HashMap<>(
                Map.of(buffer, Constant.zero(buffer.type()), x, Constant.i32(xValue), wide, Constant.i64(wideValue)));
        List<Constant> stored = new ArrayList<>();
        Block previous = null;
        for (Block block = function.entry(); block != null; ) {
            Map<Value, Constant> onEntry = new HashMap<>(values);
            Block next = null;
            for (Instruction step : block.instructions()) {
                List<Constant> inputs = step.op() == Op.PHI
                        ? valuesOf(List.of(step.incoming(previous)), onEntry)
                        : valuesOf(step.operands(), values);
                switch (step.op()) {
                    case PHI -> values.put(step, inputs.getFirst());
                    case STORE -> stored.addAll(inputs.subList(1, inputs.size()));
                    case JUMP -> next = step.targets().getFirst();
                    case BRANCH -> next = step.targets().get(inputs.getFirst().bits() != 0 ? 0 : 1);
                    case RETURN -> next = null;
                    default ->
                        values.put(
                                step,
                                requireNonNull(Evaluator.evaluate(step.op(), step.type(), step.detail(), inputs)));
                }
            }
            previous = block;
            block = next;
        }
        return stored;
    }

    private static List<Constant> valuesOf(List<Value> operands, Map<Value, Constant> values) {
        return operands.stream()
                .map(operand -> operand instanceof Constant constant ? constant : values.get(operand))
                .toList();
    }
}
