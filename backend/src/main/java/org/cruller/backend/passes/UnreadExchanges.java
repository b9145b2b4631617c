package org.cruller.backend.passes;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem;
import org.jspecify.annotations.Nullable;

/**
 * Makes an atomic store to each work-item's own place a plain store between fences. A vector then pays for two fences,
 * and not for an exchange in every lane.
 */
public final class UnreadExchanges implements Rewriter.Rule {
    private final Set<Value> read = new HashSet<>();
    private final Set<Value> perWorkItem = new HashSet<>();

    private UnreadExchanges() {}

    public static void run(Function kernel) {
        List<Instruction> instructions = kernel.instructions();
        for (Instruction instruction : instructions) {
            if (instruction.detail() == Atomic.EXCHANGE) {
                Rewriter.rewrite(kernel, new HashMap<>(), new UnreadExchanges().study(instructions));
                return;
            }
        }
    }

    private UnreadExchanges study(List<Instruction> instructions) {
        for (Instruction instruction : instructions) {
            read.addAll(instruction.operands());
            boolean isId = instruction.detail() instanceof WorkItem id
                    && (id.query() == WorkItem.Query.GLOBAL_ID || id.query() == WorkItem.Query.LOCAL_ID);
            if (isId || (instruction.op().isPure() && !Collections.disjoint(perWorkItem, instruction.operands()))) {
                perWorkItem.add(instruction);
            }
        }
        return this;
    }

    @Override
    public @Nullable Value replace(Instruction exchange, Builder builder) {
        if (exchange.detail() != Atomic.EXCHANGE
                || read.contains(exchange)
                || !perWorkItem.contains(exchange.operand(0))
                || !(GenericPointer.trace(exchange.operand(0)) instanceof GenericPointer pointer)
                || !pointer.spaces().equals(Set.of(AddressSpace.GLOBAL))) {
            return null;
        }
        builder.emit(Op.FENCE, Type.VOID);
        builder.emit(Op.STORE, Type.VOID, new Detail.Access(exchange.type().bytes(), true), exchange.operands());
        return builder.emit(Op.FENCE, Type.VOID);
    }
}
