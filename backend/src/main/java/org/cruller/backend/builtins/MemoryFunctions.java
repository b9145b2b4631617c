package org.cruller.backend.builtins;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** Vector loads and stores, and copies between global and local memory. */
final class MemoryFunctions {
    private final Code code;
    private final CompiledLibrary library;

    MemoryFunctions(Code code, CompiledLibrary library) {
        this.code = code;
        this.library = library;
    }

    @Nullable
    Value expand(Call call) {
        if (call.name().startsWith("vload")) {
            return load(call);
        }
        if (call.name().startsWith("vstore")) {
            return store(call);
        }
        return switch (call.name()) {
            case "async_work_group_copy" -> copy(call, Constant.i64(1), call.argument(3));
            case "async_work_group_strided_copy" -> copy(call, call.argument(3), call.argument(4));
            case "prefetch" -> Code.NOTHING;
            default -> null;
        };
    }

    private Value load(Call call) {
        Type stored = Code.shaped(call.declared(1).type(), call.result().length());
        Value loaded = code.load(stored, address(call, 0, stored));
        return call.name().contains("_half") ? code.promote(loaded) : loaded;
    }

    private Value store(Call call) {
        Value data = call.argument(0);
        if (call.name().contains("_half")) {
            Conversions conversions = new Conversions(code, call.name());
            List<Value> halves = new ArrayList<>();
            for (int i = 0; i < data.type().length(); i++) {
                halves.add(conversions.realToReal(code.element(data, i), Type.F16));
            }
            data = code.build(halves);
        }
        return code.store(address(call, 1, data.type()), data);
    }

    /** From the arguments {@code offset} and {@code p}, the first of which is at the given place. */
    private Value address(Call call, int offsetPlace, Type stored) {
        int length = call.name().contains("a_half") ? paddedLength(stored) : stored.length();
        Value bytes = code.apply(
                Op.MUL,
                call.argument(offsetPlace),
                (long) length * stored.element().bytes());
        return code.offset(call.argument(offsetPlace + 1), bytes);
    }

    /** The copy is done at once, so waiting for its event is a barrier. The stride applies to the global side. */
    private Value copy(Call call, Value stride, Value event) {
        Value target = call.argument(0);
        Type copied = call.declared(0).type();
        boolean toLocal = target.type() instanceof Type.Pointer pointer && pointer.space() == AddressSpace.LOCAL;
        Value dense = Constant.i64(1);
        int bytes = paddedLength(copied) * copied.element().bytes();
        Function copy = library.find("copy", "copy" + bytes);
        if (copy == null) {
            throw new Call.NoSuchOverload();
        }
        code.call(
                copy,
                List.of(
                        target,
                        toLocal ? dense : stride,
                        call.argument(1),
                        toLocal ? stride : dense,
                        call.argument(2)));
        return event;
    }

    private static int paddedLength(Type type) {
        return type.length() == 3 ? 4 : type.length();
    }
}
