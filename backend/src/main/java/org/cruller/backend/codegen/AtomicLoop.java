package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.VectorKernel;
import org.jspecify.annotations.Nullable;

/** An atomic at a place of each lane's own: one test for the whole vector, then an update for each lane. */
final class AtomicLoop implements Ways.Way {
    private static final int UNROLLED = 4;

    private final Code code;
    private final Values values;
    private final VectorKernel kernel;
    private final int lanes;
    private @Nullable Set<Value> used;

    AtomicLoop(Code code, Values values, VectorKernel kernel) {
        this.code = code;
        this.values = values;
        this.kernel = kernel;
        lanes = kernel.lanes();
    }

    @Override
    public boolean suits(Access access) {
        return access.isAtomic() && lanes >= UNROLLED;
    }

    @Override
    public List<Operand> write(Access access, String otherwise) {
        ScatteredCheck bounds = new ScatteredCheck(code, values, lanes);
        Operand offsets = RowAccess.spilled(code, bounds.bytesOf(bounds.check(access, otherwise)));
        for (int i = 0; i < access.inputs().size(); i++) {
            code.store(access.inputs().get(i), held(access, i));
        }
        if (Atomics.alwaysLocks((Atomic) access.instruction().detail())
                && !access.isInWorkspace()
                && values.shape(access.offset()).isVarying()) {
            askForLines(access, offsets);
        }
        Masks masks = new Masks(code, lanes);
        String partial = code.newLabel();
        String done = code.newLabel();
        code.proceedIf(masks.every(access.mask()), partial);
        // In a loop, the processor learns that an update may depend on an earlier one, and makes each wait for all.
        int together = access.isInWorkspace() ? lanes : UNROLLED;
        code.repeat(i64(lanes), together, first -> {
            for (int i = 0; i < together; i++) {
                update(access, offsets, code.add(first, i));
            }
        });
        if (!access.mask().isTrue()) {
            code.jump(done);
            code.begin(partial);
            masks.forEachLane(masks.bits(access.mask()), lane -> update(access, offsets, lane));
            code.fallInto(done);
        }
        return List.of(code.load(new Type.Vector(access.element(), lanes), held(access, 0)));
    }

    // A locked update waits for its cache line before the next can ask for its own, and other cores keep taking them.
    private void askForLines(Access access, Operand offsets) {
        code.repeat(i64(lanes), UNROLLED, first -> {
            for (int i = 0; i < UNROLLED; i++) {
                code.prefetch(place(access, offsets, code.add(first, i)), true);
            }
        });
    }

    private Operand place(Access access, Operand offsets, Operand lane) {
        Operand offset = code.load(I32, code.offset(offsets, code.multiply(lane, Integer.BYTES)));
        return code.offset(access.base(), code.resize(offset, I64, false));
    }

    private void update(Access access, Operand offsets, Operand lane) {
        Operand own = code.multiply(lane, access.element().bytes());
        List<Operand> inputs = new ArrayList<>();
        for (int i = 0; i < access.inputs().size(); i++) {
            Value input = access.instruction().operand(2 + i);
            inputs.add(
                    values.shape(input).isUniform()
                            ? values.strided(input).base()
                            : code.load(access.element(), code.offset(held(access, i), own)));
        }
        Operand place = place(access, offsets, lane);
        Operand old =
                Atomics.update(code, (Atomic) access.instruction().detail(), place, inputs, access.isInWorkspace());
        if (isUsed(access.instruction())) {
            code.store(old, code.offset(held(access, 0), own));
        }
    }

    private Operand held(Access access, int input) {
        return code.offset(Frame.WORKSPACE, LaneLoop.elementOffset(access, input, lanes));
    }

    private boolean isUsed(Instruction atomic) {
        if (used == null) {
            used = new HashSet<>();
            for (Function part : kernel.continuations()) {
                for (Instruction user : part.instructions()) {
                    used.addAll(user.operands());
                }
            }
        }
        return used.contains(atomic);
    }
}
