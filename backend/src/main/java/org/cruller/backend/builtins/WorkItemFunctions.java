package org.cruller.backend.builtins;

import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem.Query;
import org.jspecify.annotations.Nullable;

/** Where a work-item is, where its pointers point, and how it waits for the others. */
final class WorkItemFunctions {
    private static final int LOCAL_MEM_FENCE = 1;
    private static final int GLOBAL_MEM_FENCE = 2;

    private final Code code;

    WorkItemFunctions(Code code) {
        this.code = code;
    }

    @Nullable
    Value expand(Call call) {
        return switch (call.name()) {
            case "get_global_id" -> query(Query.GLOBAL_ID, call, 0);
            case "get_local_id" -> query(Query.LOCAL_ID, call, 0);
            case "get_group_id" -> query(Query.GROUP_ID, call, 0);
            case "get_global_offset" -> query(Query.GLOBAL_OFFSET, call, 0);
            case "get_global_size" -> query(Query.GLOBAL_SIZE, call, 1);
            case "get_local_size" -> query(Query.LOCAL_SIZE, call, 1);
            case "get_enqueued_local_size" -> query(Query.ENQUEUED_LOCAL_SIZE, call, 1);
            case "get_num_groups" -> query(Query.GROUP_COUNT, call, 1);
            case "get_work_dim" -> code.resize(query(Query.DIMENSIONS, 0), Type.I32, false);
            case "get_global_linear_id" -> linear(Query.GLOBAL_ID, Query.GLOBAL_SIZE, 0);
            case "get_local_linear_id" -> linear(Query.LOCAL_ID, Query.LOCAL_SIZE, 0);
            case "barrier", "work_group_barrier", "wait_group_events" ->
                code.builder().emit(Op.BARRIER, Type.VOID);
            case "mem_fence", "read_mem_fence", "write_mem_fence", "atomic_work_item_fence" -> fence(call.argument(0));
            case "__to_global" -> ifInWindow(call, 0);
            case "__to_local" -> ifInWindow(call, AddressSpace.LOCAL_WINDOW);
            case "__to_private" -> ifInWindow(call, AddressSpace.PRIVATE_WINDOW);
            case "get_fence" ->
                code.select(
                        inWindow(call.argument(0), AddressSpace.LOCAL_WINDOW),
                        Constant.i32(LOCAL_MEM_FENCE),
                        Constant.i32(GLOBAL_MEM_FENCE));
            default -> null;
        };
    }

    private Value query(Query query, Call call, long beyondLastDimension) {
        Value dimension = call.argument(0);
        Value answer = Constant.i64(beyondLastDimension);
        if (dimension instanceof Constant constant) {
            return constant.unsigned() < 3 ? query(query, (int) constant.bits()) : answer;
        }
        for (int d = 0; d < 3; d++) {
            answer = code.select(code.compare(Comparison.EQ, dimension, d), query(query, d), answer);
        }
        return answer;
    }

    private Value query(Query query, int dimension) {
        return code.builder().workItem(query, dimension);
    }

    private Value linear(Query id, Query size, int dimension) {
        Value own = query(id, dimension);
        if (id == Query.GLOBAL_ID) {
            own = code.apply(Op.SUB, own, query(Query.GLOBAL_OFFSET, dimension));
        }
        return dimension == 2
                ? own
                : code.apply(Op.ADD, own, code.apply(Op.MUL, linear(id, size, dimension + 1), query(size, dimension)));
    }

    /** One thread runs a whole group, so its local memory is always in order. */
    private Value fence(Value flags) {
        return flags instanceof Constant constant && (constant.bits() & ~LOCAL_MEM_FENCE) == 0
                ? Code.NOTHING
                : code.builder().emit(Op.FENCE, Type.VOID);
    }

    private Value ifInWindow(Call call, long window) {
        Value pointer = call.argument(0);
        return code.select(
                inWindow(pointer, window), code.bitcast(pointer, call.result()), Constant.zero(call.result()));
    }

    private Value inWindow(Value pointer, long window) {
        return code.compare(Comparison.EQ, code.apply(Op.AND, code.bits(pointer), -AddressSpace.LOCAL_WINDOW), window);
    }
}
