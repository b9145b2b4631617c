package org.cruller.backend.frontend;

import java.util.regex.Pattern;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.passes.Rewriter;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what calls say about the order of accesses, which their code has no need of and the search for races has: a
 * barrier gets its flags, and a C11 atomic that acquires or releases gets a fence.
 */
final class KeepOrdering {
    private static final Pattern BARRIER = Pattern.compile("_Z\\d+(work_group_)?barrierj.*");
    private static final Pattern C11_ATOMIC =
            Pattern.compile("_Z\\d+atomic_(load|store|exchange|compare_exchange|fetch_|flag_|work_item_fence).*");
    private static final Constant RELAXED = Constant.i32(0);

    private KeepOrdering() {}

    /** @param kernel with its own functions inlined, and its built-ins not yet linked */
    static void run(Function kernel) {
        Rewriter.rewrite(kernel, KeepOrdering::replace);
    }

    private static @Nullable Value replace(Instruction call, Builder builder) {
        if (call.op() != Op.CALL || call.operands().isEmpty()) {
            return null;
        }
        String symbol = ((Detail.Name) call.detail()).name();
        if (BARRIER.matcher(symbol).matches()) {
            return builder.emit(Op.BARRIER, Type.VOID, call.operand(0));
        }
        if (C11_ATOMIC.matcher(symbol).matches() && !isRelaxed(call, symbol)) {
            builder.emit(Op.FENCE, Type.VOID);
        }
        return null;
    }

    // The order, or the two of a comparing exchange, comes last but for a scope.
    private static boolean isRelaxed(Instruction call, String symbol) {
        int end = call.operands().size() - (symbol.contains("memory_scope") ? 1 : 0);
        int first = end - (symbol.contains("compare_exchange") ? 2 : 1);
        return symbol.contains("memory_order") && first >= 0 && RELAXED.equals(call.operand(first));
    }
}
