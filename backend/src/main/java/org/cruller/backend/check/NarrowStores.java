package org.cruller.backend.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.passes.DeadCode;
import org.cruller.backend.passes.Rewriter;
import org.jspecify.annotations.Nullable;

/**
 * Stores only the elements that an assignment such as {@code p->x = 1} names. clang reads the whole vector and writes
 * it back, which would look like a race, a forbidden read or an uninitialised value that the program does not have.
 */
final class NarrowStores {
    private NarrowStores() {}

    static void run(Function kernel) {
        Set<Value> current = new HashSet<>();
        Rewriter.rewrite(kernel, (instruction, builder) -> {
            Value narrowed = instruction.op() == Op.STORE ? narrow(instruction, current, builder) : null;
            if (instruction.op() == Op.LOAD) {
                current.add(instruction);
            } else if (instruction.op().effect() == Op.Effect.WRITES
                    || instruction.op().isTerminator()) {
                current.clear();
            }
            return narrowed;
        });
        DeadCode.run(kernel);
    }

    /** @param current the loads that nothing has been written since */
    private static @Nullable Value narrow(Instruction store, Set<Value> current, Builder builder) {
        List<Value> elements = store.operands().subList(2, store.operands().size());
        List<Integer> changed = new ArrayList<>();
        for (int i = 0; i < elements.size(); i++) {
            if (!isThereAlready(store, i, current)) {
                changed.add(i);
            }
        }
        if (changed.size() == elements.size()) {
            return null;
        }
        int bytes = elements.getFirst().type().bytes();
        Detail.Access whole = (Detail.Access) store.detail();
        Detail part = new Detail.Access(Math.min(bytes, whole.alignment()), whole.isVolatile());
        for (int i : changed) {
            Value offset = builder.apply(Op.ADD, store.operand(1), Constant.i64((long) i * bytes));
            builder.emit(Op.STORE, Type.VOID, part, List.of(store.operand(0), offset, elements.get(i)));
        }
        return Constant.FALSE;
    }

    private static boolean isThereAlready(Instruction store, int index, Set<Value> current) {
        return store.operand(2 + index) instanceof Instruction element
                && element.op() == Op.EXTRACT
                && element.operand(1) instanceof Constant place
                && place.bits() == index
                && element.operand(0) instanceof Instruction load
                && current.contains(load)
                && load.operands().equals(store.operands().subList(0, 2));
    }
}
