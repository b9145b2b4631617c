package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I8;
import static org.cruller.backend.ir.Type.VOID;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Code.Variable;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Graph;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.ir.Type;

/**
 * Loads or stores all parts of one slice. If the addresses rise evenly and all lie in bounds, that takes one check and
 * whole vectors. Anything else goes to {@link ChannelAccess}.
 */
final class SliceAccess {
    /** Channels further apart are loaded one by one. */
    private static final int WIDEST_SHUFFLE_BYTES = 16;

    /**
     * The addresses of some channels.
     *
     * @param value that of each channel, or if the stride is known that of the first
     */
    record Addresses(Operand value, int stride, int count) {}

    private final Code code;
    private final Reach reach;
    private final Type element;
    private final List<Integer> parts;
    private final Addresses addresses;
    private final boolean isSmallKernel;
    private final int count;
    private final int extent;
    private final int stride;

    /** @param isSmallKernel whether long code is affordable */
    SliceAccess(Code code, Reach reach, int bytes, List<Integer> parts, Addresses addresses, boolean isSmallKernel) {
        this.code = code;
        this.reach = reach;
        this.parts = parts;
        this.addresses = addresses;
        this.isSmallKernel = isSmallKernel;
        element = new Type.Int(bytes * Byte.SIZE);
        count = addresses.count();
        extent = parts.getLast() + bytes;
        // Parts with gaps between them are more likely neighbours in an array than members of a structure.
        stride = isKnown() ? addresses.stride() : parts.size() * bytes == extent ? extent : bytes;
    }

    /** A value for each part. It is a scalar if all channels have one address. */
    List<Operand> load(Operand enabled) {
        int length = stride == 0 ? 1 : count;
        if (!isSmallKernel) {
            return loadByChannel(enabled, length, false);
        }
        String slow = code.newLabel();
        String done = code.newLabel();
        Operand first = checkedPointer(Operand.TRUE, slow);
        List<Variable> results = new ArrayList<>();
        for (Operand value : loadEvenly(first, length)) {
            results.add(code.variable(value));
        }
        code.jump(done);
        code.begin(slow);
        List<Operand> values = loadByChannel(enabled, length, !isKnown());
        for (int part = 0; part < parts.size(); part++) {
            code.set(results.get(part), values.get(part));
        }
        code.fallInto(done);
        return results.stream().map(code::get).toList();
    }

    void store(List<Operand> data, Operand enabled) {
        if (!isSmallKernel) {
            storeByChannel(data, enabled, false);
            return;
        }
        String slow = code.newLabel();
        String done = code.newLabel();
        if (enabled.isTrue() || !isOneVector()) {
            storeEvenly(checkedPointer(Lanes.all(code, enabled), slow), data);
        } else {
            storeMasked(checkedPointer(Operand.TRUE, slow), data.getFirst(), enabled, done);
        }
        code.jump(done);
        code.begin(slow);
        if (!enabled.isTrue()) {
            code.proceedIf(code.compare("ne", Lanes.toBits(code, enabled), 0), done);
        }
        storeByChannel(data, enabled, !isKnown());
        code.fallInto(done);
    }

    /** Whether the data, if their addresses are even, lie in memory as they do in a register. */
    private boolean isOneVector() {
        return count == Slice.WIDTH && extent == Integer.BYTES && stride == Integer.BYTES;
    }

    /** A masked store is slow even when all channels are on, or none. */
    private void storeMasked(Operand first, Operand value, Operand enabled, String done) {
        String partial = code.newLabel();
        code.proceedIf(Lanes.all(code, enabled), partial);
        code.store(value, first);
        code.jump(done);
        code.begin(partial);
        code.proceedIf(code.compare("ne", Lanes.toBits(code, enabled), 0), done);
        code.call(VOID, "llvm.masked.store." + Code.suffix(value.type()) + ".p0", "", value, first, i32(1), enabled);
    }

    private boolean isKnown() {
        return addresses.stride() != Graph.UNKNOWN;
    }

    /** Gives the first channel's pointer, or leaves for the label. */
    private Operand checkedPointer(Operand isWanted, String otherwise) {
        Operand first = Lanes.at(code, addresses.value(), 0);
        Operand isEven = isKnown()
                ? Operand.TRUE
                : Lanes.all(code, code.compare("eq", addresses.value(), Lanes.rising(code, first, stride, count)));
        code.proceedIf(code.and(isEven, isWanted), otherwise);
        Reach.Window window = reach.window(code, reach.normalise(code, first));
        long last = (long) stride * (count - 1);
        Operand lowest = code.add(window.offset(), Math.min(0, last));
        Operand places = code.intrinsic("usub.sat", window.size(), i64(Math.abs(last) + extent - 1));
        code.expect(code.compare("ult", lowest, places), otherwise);
        return code.offset(window.start(), window.offset());
    }

    private List<Operand> loadEvenly(Operand first, int length) {
        int bytes = element.bytes();
        Type type = Lanes.of(element, length);
        boolean isClose = stride > 0 && stride <= WIDEST_SHUFFLE_BYTES && stride % bytes == 0 && length > 1;
        List<Operand> values = new ArrayList<>();
        if (isClose) {
            Operand all = code.load(Lanes.of(element, (stride * (length - 1) + extent) / bytes), first);
            for (int part : parts) {
                values.add(
                        all.type().equals(type)
                                ? all
                                : code.shuffle(all, all, length, i -> (i * stride + part) / bytes));
            }
            return values;
        }
        for (int part : parts) {
            Operand value = code.splat(code.load(element, first, part), length);
            for (int i = 1; i < length; i++) {
                Operand one = code.load(element, first, (long) i * stride + part);
                value = code.value(type, "insertelement " + value + ", " + one + ", i32 " + i);
            }
            values.add(value);
        }
        return values;
    }

    private void storeEvenly(Operand first, List<Operand> data) {
        int size = parts.size();
        if (count > 1 && stride == extent && size * element.bytes() == extent) {
            Operand joined = code.concatenate(data);
            code.store(
                    size == 1 ? joined : code.shuffle(joined, joined, size * count, i -> i % size * count + i / size),
                    first);
            return;
        }
        for (int i = 0; i < count; i++) {
            for (int part = 0; part < size; part++) {
                code.store(Lanes.at(code, data.get(part), i), first, (long) i * stride + parts.get(part));
            }
        }
    }

    private List<Operand> loadByChannel(Operand enabled, int length, boolean isInline) {
        ChannelAccess access = new ChannelAccess(code, reach, element, isInline);
        Operand all = allAddresses();
        Operand mask = padded(code, enabled);
        List<Operand> values = new ArrayList<>();
        for (int part : parts) {
            // One value serves all channels, so it must be loaded if any is on.
            Operand wanted =
                    length == count ? mask : code.splat(code.compare("ne", Lanes.toBits(code, mask), 0), Slice.WIDTH);
            values.add(Lanes.resize(code, access.load(code.add(all, part), wanted), length));
        }
        return values;
    }

    private void storeByChannel(List<Operand> data, Operand enabled, boolean isInline) {
        ChannelAccess access = new ChannelAccess(code, reach, element, isInline);
        Operand all = allAddresses();
        Operand mask = padded(code, enabled);
        for (int part = 0; part < parts.size(); part++) {
            access.store(code.add(all, parts.get(part)), mask, Lanes.resize(code, data.get(part), Slice.WIDTH));
        }
    }

    private Operand allAddresses() {
        Operand value = addresses.value();
        return reach.normalise(
                code,
                isKnown() ? Lanes.rising(code, value, stride, Slice.WIDTH) : Lanes.resize(code, value, Slice.WIDTH));
    }

    /** Conditions for eight channels, of which the added ones are off. */
    static Operand padded(Code code, Operand enabled) {
        return enabled.type().length() == Slice.WIDTH
                ? enabled
                : Lanes.fromBits(code, code.resize(Lanes.toBits(code, enabled), I8, false), 0, Slice.WIDTH);
    }
}
