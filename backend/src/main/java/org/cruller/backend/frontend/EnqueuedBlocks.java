package org.cruller.backend.frontend;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Global;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Numbers the blocks that a program's kernels enqueue. */
final class EnqueuedBlocks {
    /**
     * One of them.
     *
     * @param symbol the function that clang made to run it as a kernel
     * @param literalBytes the size of its literal, which holds what it captures
     */
    record Enqueued(String symbol, long literalBytes) {}

    private final List<Enqueued> found = new ArrayList<>();
    private final List<String> symbols = new ArrayList<>();

    /** Those found so far, by number. */
    List<Enqueued> all() {
        return found;
    }

    /**
     * Turns each enqueue's two operands for a block, its function and its literal, into three: its number, its literal
     * and the literal's size.
     */
    void numberIn(Function kernel) {
        for (Instruction instruction : kernel.instructions()) {
            if (instruction.op() == Op.CALL
                    && instruction.detail() instanceof Detail.Name callee
                    && callee.name().startsWith("__enqueue_kernel_")) {
                number(instruction, callee.name().contains("events") ? 6 : 3);
            }
        }
    }

    private void number(Instruction call, int place) {
        List<Value> operands = call.operands();
        long bytes = operands.size() > place + 1 ? sizeOf(uncast(operands.get(place + 1))) : -1;
        if (bytes < 0 || !(uncast(operands.get(place)) instanceof Global function)) {
            throw new IrException(call.source(), "the block to enqueue is chosen at run time, which OpenCL C forbids");
        }
        if (!symbols.contains(function.name())) {
            symbols.add(function.name());
            found.add(new Enqueued(function.name(), bytes));
        }
        operands.set(place, Constant.i32(symbols.indexOf(function.name())));
        operands.add(place + 2, new Constant(Type.I32, bytes));
    }

    private static long sizeOf(Value literal) {
        if (literal instanceof Instruction variable && variable.detail() instanceof Detail.Allocation memory) {
            return memory.size();
        }
        return literal instanceof Global global ? global.size() : -1;
    }

    private static Value uncast(Value pointer) {
        return pointer instanceof Instruction cast && cast.op() == Op.BITCAST ? uncast(cast.operand(0)) : pointer;
    }
}
