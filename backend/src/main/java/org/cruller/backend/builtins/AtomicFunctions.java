package org.cruller.backend.builtins;

import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Detail.Access.Purpose;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** The atomics of OpenCL C 1.x and of C11. Each has the widest scope, and only a store may have less than the strongest order. */
final class AtomicFunctions {
    private static final Constant RELAXED = Constant.i32(0);
    private static final Constant RELEASE = Constant.i32(3);

    private final Code code;

    AtomicFunctions(Code code) {
        this.code = code;
    }

    @Nullable
    Value expand(Call call) {
        String operation = call.name().substring(call.name().indexOf('_') + 1).replace("_explicit", "");
        Value pointer = call.argument(0);
        return switch (operation) {
            case "add", "fetch_add" -> update(Atomic.ADD, call);
            case "sub", "fetch_sub" -> update(Atomic.SUB, call);
            case "and", "fetch_and" -> update(Atomic.AND, call);
            case "or", "fetch_or" -> update(Atomic.OR, call);
            case "xor", "fetch_xor" -> update(Atomic.XOR, call);
            case "min", "fetch_min" -> update(call.signed() ? Atomic.SMIN : Atomic.UMIN, call);
            case "max", "fetch_max" -> update(call.signed() ? Atomic.SMAX : Atomic.UMAX, call);
            case "inc" -> code.atomic(Atomic.ADD, pointer, new Constant(call.result(), 1));
            case "dec" -> code.atomic(Atomic.SUB, pointer, new Constant(call.result(), 1));
            case "xchg", "exchange" -> update(Atomic.EXCHANGE, call);
            case "cmpxchg" -> code.atomic(Atomic.COMPARE_EXCHANGE, pointer, call.argument(1), call.argument(2));
            case "compare_exchange_strong", "compare_exchange_weak" -> compareExchange(call);
            case "init" -> code.store(pointer, call.argument(1));
            case "load" -> access(Op.LOAD, call.result(), Purpose.ATOMIC, List.of(pointer), call.result());
            case "store" -> store(call, call.argument(1), 2);
            case "flag_test_and_set" ->
                code.compare(Comparison.NE, code.atomic(Atomic.EXCHANGE, pointer, Constant.i32(1)), 0);
            case "flag_clear" -> store(call, Constant.i32(0), 1);
            default -> null;
        };
    }

    private @Nullable Value update(Atomic update, Call call) {
        Value operand = call.argument(1);
        if (operand.type() instanceof Type.Real && update != Atomic.EXCHANGE) {
            return null;
        }
        return code.bitcast(code.atomic(update, call.argument(0), code.bits(operand)), operand.type());
    }

    private Value store(Call call, Value value, int placeOfOrder) {
        Value order = placeOfOrder < call.count() ? call.argument(placeOfOrder) : null;
        Purpose purpose = RELAXED.equals(order) || RELEASE.equals(order) ? Purpose.ATOMIC : Purpose.SEQUENTIAL;
        return access(Op.STORE, Type.VOID, purpose, List.of(call.argument(0), value), value.type());
    }

    private Value access(Op op, Type result, Purpose purpose, List<Value> operands, Type held) {
        return code.builder().emit(op, result, new Detail.Access(held.bytes(), true, purpose), operands);
    }

    private Value compareExchange(Call call) {
        Value desired = code.bits(call.argument(2));
        Value expected = code.load(desired.type(), call.argument(1));
        Value found = code.atomic(Atomic.COMPARE_EXCHANGE, call.argument(0), expected, desired);
        Value succeeded = code.compare(Comparison.EQ, found, expected);
        Value place = call.argument(1);
        // After a success, what was expected may belong to another work-item, as the link of a node just pushed does.
        if (isPrivate(place)) {
            code.store(place, found);
        } else {
            code.call(storeUnless(place.type(), found.type()), List.of(succeeded, place, found));
        }
        return succeeded;
    }

    private static boolean isPrivate(Value pointer) {
        Value named = pointer instanceof Instruction cast && cast.op() == Op.BITCAST ? cast.operand(0) : pointer;
        return named.type() instanceof Type.Pointer type && type.space() == AddressSpace.PRIVATE;
    }

    private static Function storeUnless(Type pointer, Type value) {
        Function function = new Function("store_unless", Type.VOID, List.of(Type.I1, pointer, value));
        Code body = new Code(function.addBlock(), SourceLine.UNKNOWN, Map.of());
        Block store = function.addBlock();
        Block end = function.addBlock();
        body.builder().branch(function.parameters().getFirst(), end, store);
        body.builder().moveTo(store);
        body.store(function.parameters().get(1), function.parameters().get(2));
        body.builder().jump(end);
        body.builder().moveTo(end);
        body.builder().emit(Op.RETURN, Type.VOID);
        return function;
    }
}
