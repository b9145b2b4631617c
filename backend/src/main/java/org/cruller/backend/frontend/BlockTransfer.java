package org.cruller.backend.frontend;

import java.util.ArrayList;
import java.util.List;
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

/**
 * Writes {@code memcpy}, {@code memmove} or {@code memset} as loads and stores. Their width follows the alignment, so
 * that an array of ints is still accessed only as ints.
 */
public final class BlockTransfer {
    private static final int MOST_UNROLLED = 64;

    private final Function function;
    private final Builder builder;
    private final Value length;
    private final Type unit;
    private final Detail.Access access;
    // The number of units if that is known and small, else -1.
    private final long unrolled;

    public BlockTransfer(Function function, Builder builder, Value bytes, int alignment, boolean isVolatile) {
        this.function = function;
        this.builder = builder;
        this.length = builder.resize(bytes, Type.I64, false);
        long known = bytes instanceof Constant constant ? constant.unsigned() : -1;
        int width = (int) Long.lowestOneBit(known | alignment | Long.BYTES);
        unit = new Type.Int(width * Byte.SIZE);
        access = new Detail.Access(width, isVolatile, Detail.Access.Purpose.COPY);
        unrolled = known >= 0 && known / width <= MOST_UNROLLED ? known / width : -1;
    }

    public void copy(Value to, Value from) {
        for (long i = 0; i < unrolled; i++) {
            store(builder.offset(to, i * unit.bytes()), load(builder.offset(from, i * unit.bytes())));
        }
        if (unrolled < 0) {
            Loop loop = new Loop();
            store(builder.apply(Op.OFFSET, to, loop.done), load(builder.apply(Op.OFFSET, from, loop.done)));
            loop.close();
        }
    }

    /** Copies between places that may overlap. */
    void move(Value to, Value from) {
        List<Value> values = new ArrayList<>();
        for (long i = 0; i < unrolled; i++) {
            values.add(load(builder.offset(from, i * unit.bytes())));
        }
        for (int i = 0; i < values.size(); i++) {
            store(builder.offset(to, (long) i * unit.bytes()), values.get(i));
        }
        if (unrolled < 0) {
            Value backwards =
                    builder.compare(Comparison.UGT, builder.bitcast(to, Type.I64), builder.bitcast(from, Type.I64));
            Value last = builder.apply(Op.SUB, length, Constant.i64(unit.bytes()));
            Loop loop = new Loop();
            Value place = builder.select(backwards, builder.apply(Op.SUB, last, loop.done), loop.done);
            store(builder.apply(Op.OFFSET, to, place), load(builder.apply(Op.OFFSET, from, place)));
            loop.close();
        }
    }

    void fill(Value to, Value oneByte) {
        Value pattern =
                builder.apply(Op.MUL, builder.resize(oneByte, unit, false), new Constant(unit, 0x0101010101010101L));
        for (long i = 0; i < unrolled; i++) {
            store(builder.offset(to, i * unit.bytes()), pattern);
        }
        if (unrolled < 0) {
            Loop loop = new Loop();
            store(builder.apply(Op.OFFSET, to, loop.done), pattern);
            loop.close();
        }
    }

    private Value load(Value address) {
        return builder.emit(Op.LOAD, unit, access, List.of(address));
    }

    private void store(Value address, Value value) {
        builder.emit(Op.STORE, Type.VOID, access, List.of(address, value));
    }

    /** A loop over the units, whose body is what is emitted until it is closed. */
    private final class Loop {
        private final Instruction done = Instruction.phi(Type.I64);
        private final Block body = function.addBlock();
        private final Block exit = function.addBlock();

        Loop() {
            done.addIncoming(builder.block(), Constant.i64(0));
            builder.branch(builder.compare(Comparison.NE, length, Constant.i64(0)), body, exit);
            builder.moveTo(body);
            builder.add(done);
        }

        void close() {
            Value next = builder.apply(Op.ADD, done, Constant.i64(unit.bytes()));
            done.addIncoming(body, next);
            builder.branch(builder.compare(Comparison.ULT, next, length), body, exit);
            builder.moveTo(exit);
        }
    }
}
