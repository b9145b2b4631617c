package org.cruller.backend.check;

import static org.cruller.backend.ir.Type.I64;

import java.util.List;
import org.cruller.backend.abi.Filler;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Begins a kernel by putting the {@link Filler} in the private variables that stayed in memory. */
final class FillPrivateMemory {
    private FillPrivateMemory() {}

    static void run(Function kernel) {
        Block body = kernel.entry();
        List<Instruction> variables = body.instructions().stream()
                .filter(instruction -> instruction.op() == Op.ALLOCATE)
                .toList();
        body.instructions().removeAll(variables);
        Builder builder = new Builder(new Block());
        kernel.blocks().addFirst(builder.block());
        variables.forEach(builder::add);
        for (Instruction variable : variables) {
            long bytes = ((Detail.Allocation) variable.detail()).size() & -Integer.BYTES;
            if (bytes > 0) {
                fill(kernel, builder, variable, bytes);
            }
        }
        builder.jump(body);
    }

    // Whole words also make the vectorizer keep each word of a variable together, as the test for the filler needs.
    private static void fill(Function kernel, Builder builder, Value variable, long bytes) {
        Block loop = kernel.addBlock();
        Block after = kernel.addBlock();
        Instruction done = Instruction.phi(I64);
        done.addIncoming(builder.block(), Constant.i64(0));
        builder.jump(loop);
        builder.moveTo(loop);
        builder.add(done);
        builder.emit(
                Op.STORE,
                Type.VOID,
                new Detail.Access(Integer.BYTES, false),
                List.of(builder.apply(Op.OFFSET, variable, done), Constant.i32(Filler.WORD)));
        Value next = builder.apply(Op.ADD, done, Constant.i64(Integer.BYTES));
        done.addIncoming(loop, next);
        builder.branch(builder.compare(Comparison.ULT, next, Constant.i64(bytes)), loop, after);
        builder.moveTo(after);
    }
}
