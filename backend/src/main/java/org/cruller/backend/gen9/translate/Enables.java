package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I8;

import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Code.Variable;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.gen9.flow.Storage;
import org.cruller.backend.gen9.flow.ThreadShape;
import org.cruller.backend.gen9.isa.Channels;
import org.cruller.backend.gen9.isa.Channels.Predicate;
import org.cruller.backend.gen9.isa.EuInstruction;

/** Which channels work: the execution mask, a bit for each channel, and the flags that predicates test. */
final class Enables {
    /** The channels that the thread starts with. */
    static final Operand DISPATCHED = new Operand(I32, "%dispatched");

    private final Position at;
    private final Code code;
    private final Variable active;

    Enables(Position at) {
        this.at = at;
        code = at.code;
        active = code.variable(I32);
    }

    Operand dispatched() {
        ThreadShape shape = at.facts.shape();
        return shape.isFull() ? i32(shape.allChannels()) : DISPATCHED;
    }

    Operand active() {
        return at.facts.flow().isConverged(at.index()) ? dispatched() : stored();
    }

    /** The mask as the last branch left it, before waiting channels have been collected. */
    Operand stored() {
        return code.get(active);
    }

    void setActive(Operand mask) {
        code.set(active, mask);
    }

    /** The channels that control flow has left on. */
    Operand byMask(Slice slice) {
        Channels channels = slice.instruction().channels();
        int first = channels.first() + slice.start();
        ThreadShape shape = at.facts.shape();
        boolean areAllOn =
                shape.isFull() && at.facts.flow().isConverged(at.index()) && first + slice.count() <= shape.channels();
        return channels.ignoresMask() || areAllOn
                ? Lanes.always(slice.count())
                : Lanes.fromMask(code, active(), first, slice.count());
    }

    Operand byPredicate(Slice slice) {
        Channels channels = slice.instruction().channels();
        if (!channels.isPredicated()) {
            return Lanes.always(slice.count());
        }
        Predicate predicate = channels.predicate();
        int bit = Storage.flagBit(channels, slice.start());
        Operand holds =
                switch (predicate.group()) {
                    case 1 -> flags(bit, slice.count());
                    case Predicate.VERTICAL ->
                        code.binary(
                                predicate.needsAll() ? "and" : "or",
                                flags(bit % Integer.SIZE, slice.count()),
                                flags(bit % Integer.SIZE + Integer.SIZE, slice.count()));
                    default -> grouped(predicate, bit, slice.count());
                };
        return predicate.isInverted() ? code.not(holds) : holds;
    }

    /** The channels that both leave on. */
    Operand enabled(Slice slice) {
        return code.and(byMask(slice), byPredicate(slice));
    }

    /** The predicate of a branch, as bits of the execution mask. One channel alone decides for all. */
    Operand predicateBits() {
        EuInstruction branch = at.instruction();
        if (!branch.channels().isPredicated()) {
            return i32(-1);
        }
        if (branch.channels().count() == 1) {
            return code.resize(byPredicate(Slice.of(branch).getFirst()), I32, true);
        }
        Operand bits = i32(0);
        for (Slice slice : Slice.of(branch)) {
            Operand part = code.resize(Lanes.toBits(code, byPredicate(slice)), I32, false);
            bits = code.binary(
                    "or", bits, code.binary("shl", part, i32(branch.channels().first() + slice.start())));
        }
        return bits;
    }

    /** Writes the flag bits of those channels of a slice that are enabled. */
    void setFlags(Slice slice, Operand conditions, Operand enabled) {
        int bit = Storage.flagBit(slice.instruction().channels(), slice.start());
        int address = Storage.flagByte(bit);
        if (slice.count() == Byte.SIZE) {
            at.homes.setConditions(
                    address, enabled.isTrue() ? conditions : code.select(enabled, conditions, flags(bit, Byte.SIZE)));
            return;
        }
        Operand changed = inByte(enabled, bit);
        Operand kept = code.and(at.homes.scalar(address, 1), code.not(changed));
        at.homes.setScalar(address, code.binary("or", kept, code.and(inByte(conditions, bit), changed)));
    }

    private Operand inByte(Operand conditions, int bit) {
        Operand bits = code.resize(Lanes.toBits(code, conditions), I8, false);
        return bit % Byte.SIZE == 0 ? bits : code.binary("shl", bits, bits.like(bit % Byte.SIZE));
    }

    private Operand flags(int bit, int count) {
        return count == Byte.SIZE
                ? at.homes.conditions(Storage.flagByte(bit))
                : Lanes.fromBits(code, at.homes.scalar(Storage.flagByte(bit), 1), bit % Byte.SIZE, count);
    }

    private Operand grouped(Predicate predicate, int bit, int count) {
        int size = predicate.group();
        Operand bits = i32(0);
        for (int channel = 0; channel < count; channel += size) {
            int first = (bit + channel) / size * size;
            Operand bytes = at.homes.scalar(Storage.flagByte(first), Math.max(1, size / Byte.SIZE));
            Operand group = Lanes.toBits(code, Lanes.fromBits(code, bytes, first % Byte.SIZE, size));
            Operand holds = predicate.needsAll() ? code.compare("eq", group, -1) : code.compare("ne", group, 0);
            int members = ((1 << Math.min(size, count)) - 1) << channel;
            bits = code.binary("or", bits, code.select(holds, i32(members), i32(0)));
        }
        return Lanes.fromBits(code, bits, 0, count);
    }
}
