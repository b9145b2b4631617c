package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Graph;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.gen9.isa.DataType;
import org.cruller.backend.gen9.isa.Service;
import org.cruller.backend.gen9.translate.SliceAccess.Addresses;
import org.cruller.backend.ir.Type;

/** The messages that read and write buffers, local memory and scratch space. */
final class DataPort {
    private static final int HEADER_OFFSET = 8;
    private static final int HEADER_BASE = GroupLoop.SCRATCH_DWORD * Integer.BYTES;

    private final Position at;
    private final Code code;
    private final Exchange exchange;
    private final boolean isSmallKernel;

    DataPort(Position at, Exchange exchange, boolean isSmallKernel) {
        this.at = at;
        this.exchange = exchange;
        this.isSmallKernel = isSmallKernel;
        code = at.code;
    }

    void scattered(Service.Scattered request) {
        DataType type = request.bytes() == Long.BYTES ? DataType.UQ : DataType.UD;
        int firstRow = rowLength(request.channels(), request.space().addressBytes());
        int rowLength = rowLength(request.channels(), type.bytes());
        for (Slice slice : exchange.slices(request.channels())) {
            Addresses addresses = addresses(request.space(), slice, request.addressUnit());
            SliceAccess access = access(request.space(), request.bytes(), request.parts(), addresses);
            if (request.isWrite()) {
                List<Operand> data = new ArrayList<>();
                for (int part = 0; part < request.parts().size(); part++) {
                    Operand value = exchange.read(firstRow + part * rowLength, slice, type);
                    data.add(code.resize(value, new Type.Int(request.bytes() * Byte.SIZE), false));
                }
                access.store(data, exchange.enabled(slice));
            } else {
                List<Operand> values = access.load(exchange.enabled(slice));
                for (int part = 0; part < values.size(); part++) {
                    exchange.respond(
                            part * rowLength, slice, code.resize(values.get(part), Lanes.element(type), false));
                }
            }
        }
    }

    void update(Service.Update request) {
        DataType type = request.bytes() == Long.BYTES ? DataType.UQ : DataType.UD;
        int firstRow = rowLength(request.channels(), request.space().addressBytes());
        Reach reach = reach(request.space());
        for (Slice slice : exchange.slices(request.channels())) {
            List<Operand> sources = new ArrayList<>();
            for (int i = 0; i < request.operation().sources(); i++) {
                int row = firstRow + i * rowLength(request.channels(), type.bytes());
                sources.add(Lanes.resize(code, exchange.read(row, slice, type), Slice.WIDTH));
            }
            Operand given =
                    Lanes.resize(code, withBase(request.space(), allAddresses(request.space(), slice)), Slice.WIDTH);
            Operand aligned = reach.normalise(code, code.and(given, given.like(-request.bytes())));
            Operand enabled = SliceAccess.padded(code, exchange.enabled(slice));
            Operand pointers = reach.pointers(code, aligned, enabled, request.bytes(), true);
            Operand results = new AtomicUpdates(request).apply(code, pointers, enabled, sources);
            if (request.returnsValue()) {
                Operand inBounds = code.select(Reach.areServed(code, pointers), results, results.like(0));
                exchange.respond(0, slice, Lanes.resize(code, inBounds, slice.count()));
            }
        }
    }

    void block(Service.Block request) {
        Service.Space space = request.space();
        Operand start = space.isWide()
                ? exchange.header(0, DataType.UQ)
                : withBase(space, code.multiply(exchange.header(HEADER_OFFSET, DataType.UD), request.addressUnit()));
        for (int done = 0; done < request.bytes(); done += REGISTER_BYTES) {
            int count = Math.min(REGISTER_BYTES, request.bytes()) / Integer.BYTES;
            SliceAccess access = dwords(space, code.add(start, done), count);
            int register = done / REGISTER_BYTES;
            if (request.isWrite()) {
                Operand whole = exchange.readWhole(register);
                int first = request.registerOffset() / Integer.BYTES;
                access.store(List.of(code.shuffle(whole, whole, count, i -> first + i)), Lanes.always(count));
            } else {
                Operand value = access.load(Lanes.always(count)).getFirst();
                exchange.respondAt(register, request.registerOffset(), value, Lanes.always(count));
            }
        }
    }

    /** Each register is dwords of eight channels, and only those that are on take part. */
    void scratch(Service.Scratch request) {
        Service.Space space = Service.Space.GENERAL_STATE;
        Operand start = withBase(space, i32(request.offset()));
        List<Slice> slices = exchange.slices(2 * Slice.WIDTH);
        for (int register = 0; register < request.registers(); register++) {
            SliceAccess access = dwords(space, code.add(start, (long) register * REGISTER_BYTES), Slice.WIDTH);
            Slice slice = slices.get(register % slices.size());
            Operand enabled = slice.count() == Slice.WIDTH ? exchange.enabled(slice) : Lanes.always(Slice.WIDTH);
            if (request.isWrite()) {
                access.store(List.of(exchange.readWhole(register)), enabled);
            } else {
                exchange.respondAt(register, 0, access.load(enabled).getFirst(), enabled);
            }
        }
    }

    private Addresses addresses(Service.Space space, Slice slice, int unit) {
        int stride = slice.count() == 1
                ? 0
                : space.isWide() ? Graph.UNKNOWN : at.strideOf(exchange.register(0, slice, DataType.UD));
        Operand value = allAddresses(space, stride == Graph.UNKNOWN ? slice : slice.firstChannel());
        return new Addresses(
                withBase(space, code.multiply(value, unit)),
                stride == Graph.UNKNOWN ? stride : stride * unit,
                slice.count());
    }

    private Operand allAddresses(Service.Space space, Slice slice) {
        return exchange.read(0, slice, space.isWide() ? DataType.UQ : DataType.UD);
    }

    /** The header of a stateless message with 32-bit addresses says where they count from. */
    private Operand withBase(Service.Space space, Operand addresses) {
        if (!space.isStateless() || space.isWide() || !exchange.hasHeader()) {
            return addresses;
        }
        Operand base = code.and(exchange.header(HEADER_BASE, DataType.UD), i32(GroupLoop.SCRATCH_MASK));
        return code.add(addresses, code.splat(base, addresses.type().length()));
    }

    private SliceAccess dwords(Service.Space space, Operand first, int count) {
        return access(space, Integer.BYTES, List.of(0), new Addresses(first, Integer.BYTES, count));
    }

    private SliceAccess access(Service.Space space, int bytes, List<Integer> parts, Addresses addresses) {
        return new SliceAccess(code, reach(space), bytes, parts, addresses, isSmallKernel);
    }

    private Reach reach(Service.Space space) {
        return new Reach(space, at.instruction().address());
    }

    private static int rowLength(int channels, int bytes) {
        return channels * bytes / REGISTER_BYTES;
    }
}
