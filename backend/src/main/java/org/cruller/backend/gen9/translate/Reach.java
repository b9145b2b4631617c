package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.POINTER;
import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.List;
import java.util.function.Consumer;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Code.Variable;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.gen9.isa.Service;
import org.cruller.backend.ir.Type;

/**
 * How the addresses of one message become the host's. As on hardware, a read outside a surface or local memory gives 0
 * and a write there is dropped. A stateless address that no object of the submission holds is a fault.
 */
final class Reach {
    /** Hardware looks at no more of a local address, and Intel's compiler sets a higher bit so that none is null. */
    private static final int LOCAL_ADDRESS_MASK = 0xffff;

    private static final Type ADDRESSES = Lanes.of(I64, Slice.WIDTH);
    private static final Type POINTERS = Lanes.of(POINTER, Slice.WIDTH);

    /** A stretch of the host's memory, and the offset in it that an address stands for. */
    record Window(Operand start, Operand size, Operand offset) {}

    private final Service.Space space;
    private final Operand site;

    /** @param site the address of the instruction */
    Reach(Service.Space space, int site) {
        this.space = space;
        this.site = i32(site);
    }

    boolean isStateless() {
        return space.isStateless();
    }

    /** Takes addresses from a payload. Stateless ones come out with 64 bits, and others with 32. */
    Operand normalise(Code code, Operand addresses) {
        if (space.isLocal()) {
            return code.and(addresses, addresses.like(LOCAL_ADDRESS_MASK));
        }
        if (!space.isStateless()) {
            return addresses;
        }
        Operand wide = code.resize(addresses, I64, false);
        if (!space.isWide()) {
            Operand base = code.load(I64, ThreadAbi.LAUNCH, ThreadAbi.GENERAL_BASE);
            wide = code.add(wide, code.splat(base, wide.type().length()));
        }
        return code.and(wide, wide.like((1L << 48) - 1));
    }

    Window window(Code code, Operand address) {
        if (!space.isStateless()) {
            return new Window(start(code), size(code), code.resize(address, I64, false));
        }
        return windowIn(code, rangeOf(code, address), address);
    }

    /** Where a surface or local memory begins. One of no size still has a byte that can be read. */
    Operand start(Code code) {
        return space.isLocal()
                ? code.offset(ThreadAbi.WORKSPACE, ThreadAbi.LOCAL_MEMORY)
                : code.load(POINTER, ThreadAbi.DISPATCH, surfaceField(Dispatch.RANGE_HOST_OFFSET));
    }

    Operand size(Code code) {
        int field = space.isLocal() ? Dispatch.LOCAL_BYTES_OFFSET : surfaceField(Dispatch.RANGE_SIZE_OFFSET);
        return code.load(I64, ThreadAbi.DISPATCH, field);
    }

    /** A host pointer for each of eight addresses. Channels that are off, or out of bounds, point to the sink. */
    Operand pointers(Code code, Operand addresses, Operand enabled, int bytes, boolean isWrite) {
        if (!space.isStateless()) {
            return pointersInto(
                    code, start(code), addresses, code.and(enabled, fits(code, size(code), addresses, bytes)));
        }
        Operand kind = i64(isWrite ? ThreadAbi.WRITE_FAULT : ThreadAbi.READ_FAULT);
        Operand bits = Lanes.toBits(code, enabled);
        return Helpers.call(code, "translate", POINTERS, Reach::translate, addresses, bits, i64(bytes), kind, site);
    }

    /** Which of some 32-bit offsets have that many bytes before the size. */
    static Operand fits(Code code, Operand size, Operand offsets, int bytes) {
        Operand places = code.intrinsic("umin", code.intrinsic("usub.sat", size, i64(bytes - 1)), i64(0xffff_ffffL));
        return code.compare(
                "ult",
                offsets,
                code.splat(code.resize(places, I32, false), offsets.type().length()));
    }

    static Operand pointersInto(Code code, Operand start, Operand offsets, Operand isWanted) {
        return code.select(isWanted, code.offset(start, code.resize(offsets, I64, false)), sinks(code));
    }

    /** Which of some {@link #pointers} lead elsewhere than to the sink. */
    static Operand areServed(Code code, Operand pointers) {
        return code.compare("ne", pointers, sinks(code));
    }

    private int surfaceField(int offset) {
        if (space.index() >= KernelInfo.MAX_SURFACES) {
            throw new IsaException("the emulator lacks binding table index " + space.index());
        }
        return Dispatch.surfaceOffset(space.index()) + offset;
    }

    private static Operand sinks(Code code) {
        return code.splat(code.offset(ThreadAbi.WORKSPACE, ThreadAbi.SINK), Slice.WIDTH);
    }

    private static Window windowIn(Code code, Operand range, Operand address) {
        Operand base = code.splat(
                code.load(I64, range, Dispatch.RANGE_GPU_OFFSET), address.type().length());
        return new Window(
                code.load(POINTER, range, Dispatch.RANGE_HOST_OFFSET),
                code.load(I64, range, Dispatch.RANGE_SIZE_OFFSET),
                code.binary("sub", address, base));
    }

    /** The resident range that holds an address, or else one that does not. */
    private static Operand rangeOf(Code code, Operand address) {
        return Helpers.call(code, "range", POINTER, Reach::search, address);
    }

    private static Operand search(Code code, List<Operand> parameters) {
        Operand address = parameters.getFirst();
        Operand list = code.load(POINTER, ThreadAbi.DISPATCH, Dispatch.RESIDENT_LIST_OFFSET);
        Operand end = code.multiply(
                code.load(I64, ThreadAbi.DISPATCH, Dispatch.RESIDENT_COUNT_OFFSET), Dispatch.RANGE_LENGTH);
        Variable found = code.variable(code.load(I64, ThreadAbi.WORKSPACE, ThreadAbi.LATEST_RANGE));
        String done = code.newLabel();
        Consumer<Operand> consider = place -> {
            code.set(found, place);
            Window window = windowIn(code, code.offset(list, place), address);
            code.proceedIf(code.compare("uge", window.offset(), window.size()), done);
        };
        consider.accept(code.get(found));
        code.repeat(end, Dispatch.RANGE_LENGTH, consider);
        code.fallInto(done);
        code.store(code.get(found), ThreadAbi.WORKSPACE, ThreadAbi.LATEST_RANGE);
        return code.offset(list, code.get(found));
    }

    /** Takes the channels range by range, since they nearly always share one. */
    private static Operand translate(Code code, List<Operand> parameters) {
        Operand addresses = parameters.get(0);
        Variable left = code.variable(parameters.get(1));
        Variable pointers = code.variable(sinks(code));
        String again = code.newLabel();
        String fault = code.newLabel();
        String done = code.newLabel();
        code.fallInto(again);
        Operand channels = code.get(left);
        code.proceedIf(code.compare("ne", channels, 0), done);
        Operand first = code.extract(addresses, code.intrinsic("cttz", channels, Operand.TRUE));
        Window window = windowIn(code, rangeOf(code, first), addresses);
        Operand places = code.intrinsic("usub.sat", window.size(), code.add(parameters.get(2), -1));
        Operand inside = code.and(
                code.compare("ult", window.offset(), code.splat(places, ADDRESSES.length())),
                Lanes.fromMask(code, channels, 0, Slice.WIDTH));
        Operand served = Lanes.toBits(code, inside);
        code.set(pointers, code.select(inside, code.offset(window.start(), window.offset()), code.get(pointers)));
        code.set(left, code.binary("xor", channels, served));
        code.branch(code.compare("ne", served, 0), again, fault);
        code.begin(fault);
        Faults.append(code, parameters.get(3), first, parameters.get(4));
        code.fallInto(done);
        return code.get(pointers);
    }
}
