package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Graph;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.gen9.flow.Storage;
import org.cruller.backend.gen9.isa.Argument;
import org.cruller.backend.gen9.isa.Argument.Direct;
import org.cruller.backend.gen9.isa.Argument.Immediate;
import org.cruller.backend.gen9.isa.Argument.Indirect;
import org.cruller.backend.gen9.isa.Bank;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.ir.Type;

/** Reads and writes the operands of a slice, in their own types and with no modifier. */
final class Regions {
    private static final int PACKED_BITS = 4;

    private final Position at;
    private final Code code;
    private final Homes homes;
    private final Enables enables;
    private final IndirectRegions indirect;

    Regions(Position at, Enables enables) {
        this.at = at;
        this.enables = enables;
        code = at.code;
        homes = at.homes;
        indirect = new IndirectRegions(code, homes);
    }

    Operand read(Argument source, Slice slice) {
        return switch (source) {
            case Immediate immediate -> constant(immediate, slice);
            case Indirect operand -> indirect.read(operand, slice);
            case Direct direct -> Storage.holds(direct) ? stored(direct, slice) : architectural(direct, slice);
        };
    }

    /** Writes the channels that are enabled. */
    void write(Argument destination, Slice slice, Operand value, Operand enabled) {
        if (destination instanceof Direct direct && !Storage.holds(direct)) {
            // Threads take turns, so a barrier's notifications and the timestamp register's pause have no use.
            if (direct.bank() != Bank.NULL && direct.bank() != Bank.NOTIFICATION && direct.bank() != Bank.TIMESTAMP) {
                throw new IsaException("the emulator cannot write that register");
            }
            return;
        }
        Operand merged = enabled.isTrue() ? value : code.select(enabled, value, read(destination, slice));
        if (destination instanceof Indirect operand) {
            indirect.write(operand, slice, merged);
            return;
        }
        int[] addresses = slice.addresses((Direct) destination);
        Type element = new Type.Int(destination.type().bits());
        Operand bits = code.bitcast(merged, Lanes.of(element, slice.count()));
        if (slice.count() == 1 || ((Direct) destination).bank() == Bank.FLAG) {
            for (int channel = 0; channel < addresses.length; channel++) {
                homes.setScalar(addresses[channel], Lanes.at(code, bits, channel));
            }
            return;
        }
        for (int register = addresses[0] / REGISTER_BYTES;
                register <= addresses[addresses.length - 1] / REGISTER_BYTES;
                register++) {
            place(register, addresses, bits);
        }
    }

    /** Fills a register with dwords that rise from the first by a stride. */
    void writeRising(int register, Operand first, int stride) {
        Operand bits = code.bitcast(first, I32);
        homes.setVector(
                register,
                -1,
                () -> Lanes.rising(code, bits, stride, Slice.WIDTH),
                dword -> code.add(bits, (long) dword * stride));
    }

    private Operand stored(Direct source, Slice slice) {
        int[] addresses = slice.addresses(source);
        int bytes = source.type().bytes();
        Type element = Lanes.element(source.type());
        int lowest = Arrays.stream(addresses).min().orElseThrow();
        int highest = Arrays.stream(addresses).max().orElseThrow();
        if (lowest == highest) {
            return code.splat(code.bitcast(homes.scalar(lowest, bytes), element), slice.count());
        }
        if (source.bank() == Bank.FLAG) {
            throw new IsaException("the emulator reads flag registers only as scalars");
        }
        List<Operand> registers = new ArrayList<>();
        for (int register = lowest / REGISTER_BYTES; register <= highest / REGISTER_BYTES; register++) {
            int stride = at.strideOf(register);
            registers.add(
                    stride == Graph.UNKNOWN
                            ? homes.vector(register)
                            : Lanes.rising(code, homes.scalar(register * REGISTER_BYTES, 4), stride, Slice.WIDTH));
        }
        for (int address : addresses) {
            if (at.strideOf(address / REGISTER_BYTES) == Graph.UNKNOWN) {
                homes.readsBytes(address, bytes);
            }
        }
        int origin = lowest & -REGISTER_BYTES;
        return pick(
                code.concatenate(registers), element, slice.count(), channel -> (addresses[channel] - origin) / bytes);
    }

    /** Elements of some dwords, seen as another type. */
    private Operand pick(Operand dwords, Type element, int count, IntUnaryOperator place) {
        Operand all = code.bitcast(dwords, Lanes.of(element, dwords.type().bytes() / element.bytes()));
        boolean isWhole = count == all.type().length();
        for (int channel = 0; channel < count; channel++) {
            isWhole &= place.applyAsInt(channel) == channel;
        }
        if (count == 1) {
            return Lanes.at(code, all, place.applyAsInt(0));
        }
        return isWhole ? all : code.shuffle(all, all, count, place);
    }

    /** Writes those of the elements that lie in a register. */
    private void place(int register, int[] addresses, Operand values) {
        int bytes = values.type().element().bytes();
        int length = REGISTER_BYTES / bytes;
        int[] channelAt = new int[length];
        Arrays.fill(channelAt, -1);
        int written = 0;
        for (int channel = 0; channel < addresses.length; channel++) {
            if (addresses[channel] / REGISTER_BYTES == register) {
                channelAt[addresses[channel] % REGISTER_BYTES / bytes] = channel;
                written |= ((1 << bytes) - 1) << (addresses[channel] % REGISTER_BYTES);
            }
        }
        Operand merged = values;
        if (written != -1 || length != addresses.length) {
            merged = code.shuffle(values, values, length, place -> Math.max(0, channelAt[place]));
        }
        if (written != -1) {
            Operand old = code.bitcast(homes.vector(register), merged.type());
            merged = code.shuffle(old, merged, length, place -> channelAt[place] < 0 ? place : length + place);
        }
        Operand dwords = code.bitcast(merged, Lanes.DWORDS);
        homes.setVector(register, written, () -> dwords, dword -> Lanes.at(code, dwords, dword));
    }

    private Operand architectural(Direct source, Slice slice) {
        List<Operand> dwords =
                switch (source.bank()) {
                    case NULL, NOTIFICATION -> List.of();
                    case CHANNEL_ENABLE -> List.of(enables.active());
                    case STATE -> List.of(threadSlot(), i32(0), enables.dispatched(), enables.dispatched());
                    case TIMESTAMP -> {
                        Operand cycles = code.call(I64, "llvm.readcyclecounter", "");
                        Operand high = code.binary("lshr", cycles, i64(Integer.SIZE));
                        yield List.of(code.resize(cycles, I32, false), code.resize(high, I32, false));
                    }
                    default -> throw new IsaException("the emulator cannot read that register");
                };
        Operand register = Operand.constant(Lanes.DWORDS, 0);
        for (int i = 0; i < dwords.size(); i++) {
            register = code.value(Lanes.DWORDS, "insertelement " + register + ", " + dwords.get(i) + ", i32 " + i);
        }
        int bytes = source.type().bytes();
        return pick(
                register,
                Lanes.element(source.type()),
                slice.count(),
                channel -> (source.offset() / bytes + source.region().element(slice.start() + channel))
                        % (REGISTER_BYTES / bytes));
    }

    private Operand threadSlot() {
        Operand dword = code.load(I32, ThreadAbi.STATE, ThreadAbi.STATE_HEADER + GroupLoop.SCRATCH_DWORD * 4L);
        return code.and(dword, i32(GroupLoop.SLOT_MASK));
    }

    private static Operand constant(Immediate immediate, Slice slice) {
        Type element = Lanes.element(immediate.type());
        if (!immediate.type().isPacked()) {
            return Operand.constant(Lanes.of(element, slice.count()), immediate.bits());
        }
        long[] values = new long[slice.count()];
        int bits = (int) immediate.bits();
        // Packed integers are eight words, and a channel gets the one that lies where its result goes.
        int words = slice.instruction().destination() instanceof Direct to
                ? Math.max(1, to.region().vertical() * to.type().bytes() / Short.BYTES)
                : 1;
        for (int i = 0; i < values.length; i++) {
            int channel = slice.start() + i;
            int nibble = (bits >>> (channel * words % 8 * PACKED_BITS)) & 0xf;
            values[i] = switch (immediate.type()) {
                case UV -> nibble;
                case V -> nibble << 28 >> 28;
                default -> smallReal((bits >>> (channel % 4 * Byte.SIZE)) & 0xff);
            };
        }
        return Lanes.constants(element, values);
    }

    /** The float for a sign, three bits of exponent with a bias of 3, and four of fraction. */
    private static int smallReal(int bits) {
        int magnitude = bits & 0x7f;
        return bits >> 7 << 31 | (magnitude == 0 ? 0 : (magnitude + (124 << PACKED_BITS)) << 19);
    }
}
