package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.POINTER;
import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.ir.Type.I1;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.gen9.isa.DataType;
import org.cruller.backend.gen9.isa.Service;

/** The messages to the sampler and to typed surfaces. They go through the workspace's pixel rows to an image unit. */
final class PixelPort {
    private static final int ENABLED_ROW = 3;
    private static final int COLOUR_ROW = 4;
    private static final int COLOURS = 4;

    /** In a sampler's header: a bit for each colour that is left out of the response. */
    private static final int HEADER_OPTIONS = 8;

    private static final int LEFT_OUT_SHIFT = 12;

    private final Code code;
    private final Exchange exchange;
    private final Service.Pixels request;
    private final int rowLength;

    PixelPort(Code code, Exchange exchange, Service.Pixels request) {
        this.code = code;
        this.exchange = exchange;
        this.request = request;
        rowLength = request.channels() / Slice.WIDTH;
    }

    void translate(int unit, boolean isSampler) {
        boolean isWrite = request.access() == Service.ImageAccess.STORE;
        int colourRows = isWrite ? Integer.bitCount(request.colours()) : 0;
        int parameters = exchange.payloadLength() / rowLength - colourRows;
        code.store(Operand.constant(Lanes.of(I32, ThreadAbi.PIXEL_CHANNELS), 0), row(ENABLED_ROW));
        for (Slice slice : exchange.slices(request.channels())) {
            for (int axis = 0; axis < ENABLED_ROW; axis++) {
                int parameter = request.coordinates().get(axis);
                put(axis, slice, parameter < parameters ? parameter : -1);
            }
            code.store(code.resize(exchange.enabled(slice), I32, false), row(ENABLED_ROW), slice.start() * 4L);
            for (int colour = 0, sent = 0; isWrite && colour < COLOURS; colour++) {
                put(COLOUR_ROW + colour, slice, (request.colours() >> colour & 1) != 0 ? parameters + sent++ : -1);
            }
        }
        callUnit(code, unit);
        if (!isWrite) {
            respond(isSampler && exchange.hasHeader() ? coloursInHeader() : i32(request.colours()));
        }
    }

    private void put(int row, Slice slice, int parameter) {
        Operand value = parameter < 0
                ? Operand.constant(Lanes.of(I32, slice.count()), 0)
                : exchange.read(parameter * rowLength, slice, DataType.UD);
        code.store(value, row(row), slice.start() * 4L);
    }

    static void callUnit(Code code, int unit) {
        Operand entry =
                code.offset(ThreadAbi.WORKSPACE, ThreadAbi.IMAGE_UNITS + (long) unit * ThreadAbi.IMAGE_UNIT_BYTES);
        Operand function = code.load(POINTER, entry);
        Operand dispatch = code.load(POINTER, entry, Long.BYTES);
        Operand workspace = code.load(POINTER, entry, 2L * Long.BYTES);
        code.statement("call void " + function.text() + "(" + dispatch + ", " + workspace + ", i64 0, i64 1)");
    }

    private Operand coloursInHeader() {
        return code.not(code.binary("lshr", exchange.header(HEADER_OPTIONS, DataType.UD), i32(LEFT_OUT_SHIFT)));
    }

    /** The colours that are wanted follow each other with no gaps. */
    private void respond(Operand wanted) {
        Operand left = wanted;
        for (int place = 0; place < Math.min(COLOURS, exchange.responseLength() / rowLength); place++) {
            Operand colour = code.and(code.intrinsic("cttz", left, Operand.constant(I1, 0)), i32(COLOURS - 1));
            Operand offset = code.multiply(code.resize(colour, I64, false), ThreadAbi.PIXEL_CHANNELS * 4L);
            Operand from = code.offset(row(COLOUR_ROW), offset);
            for (Slice slice : exchange.slices(request.channels())) {
                exchange.respond(
                        place * rowLength, slice, code.load(Lanes.of(I32, slice.count()), from, slice.start() * 4L));
            }
            left = code.and(left, code.add(left, -1));
        }
    }

    private Operand row(int index) {
        return code.offset(
                ThreadAbi.WORKSPACE, ThreadAbi.PIXELS + (long) index * ThreadAbi.PIXEL_CHANNELS * Integer.BYTES);
    }
}
