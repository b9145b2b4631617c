package org.cruller.backend.gen9.translate;

import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.gen9.flow.Storage;
import org.cruller.backend.gen9.isa.Argument.Direct;
import org.cruller.backend.gen9.isa.Argument.Modifier;
import org.cruller.backend.gen9.isa.Argument.Region;
import org.cruller.backend.gen9.isa.Bank;
import org.cruller.backend.gen9.isa.DataType;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.gen9.isa.Message;

/**
 * The registers of one send. Its payload after the header, and its response, are rows with a value for each channel.
 * The response is written at the end, since it may lie over the payload.
 */
final class Exchange {
    private final Position at;
    private final Regions regions;
    private final Enables enables;
    private final EuInstruction send;
    private final Message message;
    private final List<Runnable> writes = new ArrayList<>();

    Exchange(Position at, Regions regions, Enables enables) {
        this.at = at;
        this.regions = regions;
        this.enables = enables;
        send = at.instruction();
        message = (Message) send.extra();
    }

    boolean hasHeader() {
        return message.hasHeader();
    }

    /** How many registers follow the header. */
    int payloadLength() {
        return message.length() + message.extraLength() - (hasHeader() ? 1 : 0);
    }

    int responseLength() {
        return message.responseLength();
    }

    List<Slice> slices(int channels) {
        return Slice.of(send, Math.min(channels, send.channels().count()));
    }

    Operand enabled(Slice slice) {
        return enables.enabled(slice);
    }

    Operand header(int offset, DataType type) {
        return regions.read(Direct.scalar(Storage.payloadRegister(send, 0), offset, type), new Slice(send, 0, 1));
    }

    /** The general register where a slice's values begin, in the row that starts at a register of the payload. */
    int register(int row, Slice slice, DataType type) {
        return Storage.payloadRegister(
                send, (hasHeader() ? 1 : 0) + row + slice.start() * type.bytes() / REGISTER_BYTES);
    }

    Operand read(int row, Slice slice, DataType type) {
        return regions.read(Direct.general(register(row, slice, type), type), new Slice(send, 0, slice.count()));
    }

    /** A register of the payload as dwords, whatever the message's channels. */
    Operand readWhole(int row) {
        return read(row, new Slice(send, 0, Slice.WIDTH), DataType.UD);
    }

    /** Has a value written to the channels that are enabled. One scalar may stand for all. */
    void respond(int row, Slice slice, Operand value) {
        Operand mask =
                at.facts.blending().keepsResults(at.index()) ? enables.enabled(slice) : enables.byPredicate(slice);
        boolean isUniform = value.type().length() == 1 && at.facts.strides().readsUniformly(at.index(), slice);
        int register = row + slice.start() * value.type().element().bytes() / REGISTER_BYTES;
        if (isUniform) {
            writes.add(() -> regions.writeRising(responseRegister(register), value, 0));
        } else {
            respondAt(register, 0, Lanes.resize(at.code, value, slice.count()), mask);
        }
    }

    /** Has values written from a byte of a register of the response on. */
    void respondAt(int register, int offset, Operand value, Operand mask) {
        DataType type = value.type().element().bytes() == Long.BYTES ? DataType.UQ : DataType.UD;
        writes.add(() -> regions.write(
                new Direct(Bank.GENERAL, responseRegister(register), offset, Region.strided(1), type, Modifier.NONE),
                new Slice(send, 0, value.type().length()),
                value,
                mask));
    }

    void finish() {
        if (((Direct) send.destination()).bank() == Bank.GENERAL) {
            writes.forEach(Runnable::run);
        }
    }

    private int responseRegister(int index) {
        if (index >= responseLength()) {
            throw new IsaException("the message's response is too short");
        }
        return ((Direct) send.destination()).register() + index;
    }
}
