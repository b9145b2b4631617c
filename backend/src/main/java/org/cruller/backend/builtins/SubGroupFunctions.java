package org.cruller.backend.builtins;

import static org.cruller.backend.ir.Type.I32;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem;
import org.jspecify.annotations.Nullable;

/** A work-item's place in its sub-group, and the values that it takes from the others there. */
final class SubGroupFunctions {
    private static final int SCOPE_DEVICE = 2;
    private static final int SCOPE_ALL_DEVICES = 3;

    private final Code code;
    private final int size;

    /** @param size of a full sub-group */
    SubGroupFunctions(Code code, int size) {
        this.code = code;
        this.size = size;
    }

    @Nullable
    Value expand(Call call) {
        return switch (call.name()) {
            case "get_max_sub_group_size" -> Constant.i32(size);
            case "get_sub_group_local_id" -> lane();
            case "get_sub_group_id" -> id();
            case "get_sub_group_size" -> {
                Value left = code.apply(Op.SUB, volume(WorkItem.Query.LOCAL_SIZE), code.apply(Op.MUL, id(), size));
                yield code.apply(Op.UMIN, left, size);
            }
            case "get_num_sub_groups" -> count(WorkItem.Query.LOCAL_SIZE);
            case "get_enqueued_num_sub_groups" -> count(WorkItem.Query.ENQUEUED_LOCAL_SIZE);
            case "sub_group_barrier" -> barrier(call);
            case "sub_group_broadcast", "intel_sub_group_broadcast", "intel_sub_group_shuffle" ->
                shuffle(call.argument(0), call.argument(1));
            case "intel_sub_group_shuffle_xor" ->
                shuffle(call.argument(0), code.apply(Op.XOR, lane(), call.argument(1)));
            case "intel_sub_group_shuffle_down" ->
                shufflePair(call.argument(0), call.argument(1), code.apply(Op.ADD, lane(), call.argument(2)));
            case "intel_sub_group_shuffle_up" ->
                shufflePair(call.argument(1), call.argument(0), code.apply(Op.SUB, lane(), call.argument(2)));
            default -> null;
        };
    }

    int size() {
        return size;
    }

    Value lane() {
        return code.builder().emit(Op.SUB_GROUP_LANE, I32);
    }

    Value id() {
        return code.builder().emit(Op.SUB_GROUP_ID, I32);
    }

    /** A scalar or short vector as the work-item with that sub-group local id holds it. */
    Value shuffle(Value value, Value lane) {
        if (!lane.type().equals(I32) || !value.type().isAddressable() || value.type() instanceof Type.Pointer) {
            throw new Call.NoSuchOverload();
        }
        List<Value> elements = new ArrayList<>();
        for (int i = 0; i < value.type().length(); i++) {
            elements.add(code.builder().apply(Op.SHUFFLE, code.element(value, i), lane));
        }
        return code.build(elements);
    }

    // A lane past either end wraps round, into the other value.
    private Value shufflePair(Value within, Value beyond, Value lane) {
        return code.select(code.compare(Comparison.ULT, lane, size), shuffle(within, lane), shuffle(beyond, lane));
    }

    private Value barrier(Call call) {
        boolean staysInGroup = call.count() == 1
                || (call.argument(1) instanceof Constant scope
                        && scope.bits() != SCOPE_DEVICE
                        && scope.bits() != SCOPE_ALL_DEVICES);
        if (!staysInGroup) {
            code.builder().emit(Op.FENCE, Type.VOID);
        }
        return code.builder().emit(Op.SUB_GROUP_BARRIER, Type.VOID);
    }

    private Value count(WorkItem.Query sides) {
        return code.apply(Op.UDIV, code.apply(Op.ADD, volume(sides), size - 1), size);
    }

    private Value volume(WorkItem.Query sides) {
        Value volume = code.builder().workItem(sides, 0);
        for (int d = 1; d < 3; d++) {
            volume = code.apply(Op.MUL, volume, code.builder().workItem(sides, d));
        }
        return code.resize(volume, I32, false);
    }
}
