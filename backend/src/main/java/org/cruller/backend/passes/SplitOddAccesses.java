package org.cruller.backend.passes;

import java.util.List;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** Turns loads and stores of integers that are not 8, 16, 32 or 64 bits wide into those of several that are. */
public final class SplitOddAccesses {
    private SplitOddAccesses() {}

    /** Needs {@link Scalarize} both before and after it. */
    public static boolean run(Function function) {
        return Rewriter.rewrite(function, SplitOddAccesses::split);
    }

    private static @Nullable Value split(Instruction access, Builder builder) {
        return switch (access.op()) {
            case LOAD -> access.type().isAddressable() ? null : load(builder, access);
            case STORE -> access.operand(1).type().isAddressable() ? null : store(builder, access);
            default -> null;
        };
    }

    private static Value load(Builder builder, Instruction load) {
        Type type = load.type();
        Value units = builder.emit(Op.LOAD, units(type.bits()), load.detail(), load.operands());
        Value bits = builder.bitcast(units, new Type.Int(units.type().bits()));
        return builder.bitcast(builder.resize(bits, new Type.Int(type.bits()), false), type);
    }

    private static Value store(Builder builder, Instruction store) {
        List<Value> values = store.operands().subList(1, store.operands().size());
        Type units = units(values.size() * values.getFirst().type().bits());
        List<Value> operands = new BitString(builder, values).readElements(units);
        operands.addFirst(store.operand(0));
        return builder.emit(Op.STORE, Type.VOID, store.detail(), operands);
    }

    /** The fewest equal integers that cover the bytes of these bits exactly. */
    private static Type units(int bits) {
        int bytes = Math.ceilDiv(bits, Byte.SIZE);
        int width = Integer.lowestOneBit(bytes | Long.BYTES);
        Type unit = new Type.Int(width * Byte.SIZE);
        return width == bytes ? unit : new Type.Vector(unit, bytes / width);
    }
}
