package org.cruller.backend.gen9.translate;

import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.gen9.isa.DataType;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.gen9.isa.Service;

/**
 * The messages that move a rectangle of an image's bytes, whatever the execution mask. The image unit gets the header's
 * x, y and size at the start of the pixel rows, and the registers in those of the colours.
 */
final class MediaBlockPort {
    private static final int HEADER_DWORDS = 3;
    private static final int MAX_REGISTERS = ThreadAbi.COLOUR_BYTES / REGISTER_BYTES;

    private MediaBlockPort() {}

    static void translate(Code code, Exchange exchange, Service.MediaBlock request, int unit) {
        int registers = request.isWrite() ? exchange.payloadLength() : exchange.responseLength();
        if (registers > MAX_REGISTERS) {
            throw new IsaException("a media block has more than " + MAX_REGISTERS + " registers");
        }
        for (int offset = 0; offset < HEADER_DWORDS * Integer.BYTES; offset += Integer.BYTES) {
            code.store(exchange.header(offset, DataType.UD), ThreadAbi.WORKSPACE, ThreadAbi.PIXELS + offset);
        }
        for (int register = 0; request.isWrite() && register < registers; register++) {
            code.store(exchange.readWhole(register), ThreadAbi.WORKSPACE, place(register));
        }
        PixelPort.callUnit(code, unit);
        for (int register = 0; !request.isWrite() && register < registers; register++) {
            Operand value = code.load(Lanes.DWORDS, ThreadAbi.WORKSPACE, place(register));
            exchange.respondAt(register, 0, value, Lanes.always(Slice.WIDTH));
        }
    }

    private static long place(int register) {
        return ThreadAbi.COLOURS + (long) register * REGISTER_BYTES;
    }
}
