package org.cruller.backend.gen9.isa;

import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.gen9.isa.Service.ImageAccess;
import org.cruller.backend.gen9.isa.Service.Operation;
import org.cruller.backend.gen9.isa.Service.Signal;
import org.cruller.backend.gen9.isa.Service.Space;

/** Decodes the descriptors of each shared function. */
public final class Services {
    private static final int GATEWAY_BARRIER = 4;
    private static final int SAMPLER_FLUSH = 0x1f;
    private static final int OWORD_BYTES = 16;
    private static final int ALL_COLOURS = 0xf;
    private static final List<Integer> U_V_R = List.of(0, 1, 2);

    private final Message message;
    private final Space narrow;
    private final Space wide;

    private Services(Message message) {
        this.message = message;
        narrow = new Space(message.bindingTableIndex(), false);
        wide = new Space(message.bindingTableIndex(), true);
    }

    /** Throws an {@link IsaException} that names a message which the emulator lacks. */
    public static Service of(Message message) {
        if (message.isIndirect()) {
            throw new IsaException("the emulator lacks messages whose descriptor is in a register");
        }
        return new Services(message).decode();
    }

    private Service decode() {
        return switch (message.sharedFunction()) {
            case Message.SAMPLER -> sampler();
            case Message.GATEWAY -> {
                if (message.field(0, 3) != GATEWAY_BARRIER) {
                    throw lacks("gateway", message.field(0, 3));
                }
                yield Signal.BARRIER;
            }
            case Message.SPAWNER -> {
                if (!message.endsThread()) {
                    throw lacks("thread spawner", message.field(0, 5));
                }
                yield Signal.END_OF_THREAD;
            }
            case Message.DATA_PORT_0, Message.CONSTANT_CACHE, Message.SAMPLER_CACHE -> dataPort0();
            case Message.DATA_PORT_1 -> dataPort1();
            default -> throw new IsaException("the emulator lacks shared function " + message.sharedFunction());
        };
    }

    private Service dataPort0() {
        if (message.bit(18)) {
            return new Service.Scratch(
                    message.bit(17), 1 << message.field(12, 2), message.field(0, 12) * REGISTER_BYTES);
        }
        int type = message.field(14, 4);
        int channels = message.bit(8) ? 16 : 8;
        return switch (type) {
            case 0x0, 0x8 -> block(narrow, type == 0x8, OWORD_BYTES);
            case 0x1 -> block(narrow, false, 1);
            case 0x3, 0xb -> new Service.Scattered(narrow, type == 0xb, channels, 4, List.of(0), Integer.BYTES);
            case 0x4, 0xc ->
                new Service.Scattered(narrow, type == 0xc, channels, 1 << message.field(10, 2), List.of(0), 1);
            case 0x7 -> Signal.FENCE;
            default -> throw lacks("data port 0", type);
        };
    }

    private Service dataPort1() {
        int type = message.field(14, 5);
        return switch (type) {
            case 0x01, 0x09 -> untyped(narrow, type == 0x09);
            case 0x11, 0x19 -> untyped(wide, type == 0x19);
            case 0x10, 0x1a -> wideScattered(type == 0x1a);
            case 0x02 -> update(narrow, message.bit(12) ? 8 : 16, 4, Operation.AND, Operation.PRE_DECREMENT);
            case 0x12 -> update(wide, 8, message.bit(12) ? 8 : 4, Operation.AND, Operation.PRE_DECREMENT);
            case 0x1b -> update(narrow, message.bit(12) ? 8 : 16, 4, Operation.REAL_MAX, Operation.REAL_COMPARE_WRITE);
            case 0x1d -> update(wide, 8, 4, Operation.REAL_MAX, Operation.REAL_COMPARE_WRITE);
            case 0x14, 0x15 -> block(wide, type == 0x15, 1);
            case 0x04, 0x0a -> mediaBlock(type == 0x0a);
            case 0x05, 0x0d ->
                new Service.Pixels(
                        type == 0x0d ? ImageAccess.STORE : ImageAccess.LOAD,
                        narrow.index(),
                        0,
                        8,
                        U_V_R,
                        ~message.field(8, 4) & ALL_COLOURS);
            default -> throw lacks("data port 1", type);
        };
    }

    private Service sampler() {
        int type = message.field(12, 5);
        if (type == SAMPLER_FLUSH) {
            return Signal.FENCE;
        }
        int channels = 4 << message.field(17, 2);
        if ((channels != 8 && channels != 16) || message.bit(30)) {
            throw new IsaException("the emulator's sampler has only 8 or 16 channels of 32 bits");
        }
        // Images have one level of detail, so a parameter that chooses it is passed over.
        return switch (type) {
            case 0x00, 0x18 -> pixels(ImageAccess.SAMPLE, channels, U_V_R);
            case 0x02 -> pixels(ImageAccess.SAMPLE, channels, List.of(1, 2, 3));
            case 0x07 -> pixels(ImageAccess.LOAD, channels, List.of(0, 1, 3));
            case 0x1a -> pixels(ImageAccess.LOAD, channels, U_V_R);
            default -> throw lacks("sampler", type);
        };
    }

    private Service pixels(ImageAccess access, int channels, List<Integer> coordinates) {
        int sampler = access == ImageAccess.SAMPLE ? message.field(8, 4) : 0;
        return new Service.Pixels(access, narrow.index(), sampler, channels, coordinates, ALL_COLOURS);
    }

    private Service block(Space space, boolean isWrite, int addressUnit) {
        int size = message.field(8, 3);
        return new Service.Block(
                space, isWrite, OWORD_BYTES << Math.max(0, size - 1), size == 1 ? OWORD_BYTES : 0, addressUnit);
    }

    private Service mediaBlock(boolean isWrite) {
        if (message.field(8, 6) != 0) {
            throw new IsaException("the emulator lacks media blocks that skip rows");
        }
        return new Service.MediaBlock(narrow.index(), isWrite);
    }

    private Service untyped(Space space, boolean isWrite) {
        if (message.field(12, 2) == 0 || message.field(8, 4) == ALL_COLOURS) {
            throw new IsaException("the emulator lacks untyped messages in SIMD4x2 mode or with no parts");
        }
        List<Integer> parts = new ArrayList<>();
        for (int part = 0; part < 4; part++) {
            if (!message.bit(8 + part)) {
                parts.add(part * Integer.BYTES);
            }
        }
        return new Service.Scattered(space, isWrite, message.field(12, 2) == 1 ? 16 : 8, 4, parts, 1);
    }

    private Service wideScattered(boolean isWrite) {
        int count = 1 << message.field(10, 2);
        int channels = message.bit(12) ? 16 : 8;
        int kind = message.field(8, 2);
        if (kind == 0) {
            return new Service.Scattered(wide, isWrite, channels, count, List.of(0), 1);
        }
        int bytes = kind == 1 ? Integer.BYTES : Long.BYTES;
        List<Integer> parts = new ArrayList<>();
        for (int part = 0; part < count; part++) {
            parts.add(part * bytes);
        }
        return new Service.Scattered(wide, isWrite, channels, bytes, parts, 1);
    }

    /** The operations from {@code first} to {@code last} have the numbers from 1 on. */
    private Service update(Space space, int channels, int bytes, Operation first, Operation last) {
        List<Operation> all = List.of(Operation.values());
        int number = message.field(8, 4);
        int index = all.indexOf(first) + number - 1;
        if (number == 0 || index > all.indexOf(last)) {
            throw lacks("atomic", number);
        }
        return new Service.Update(space, channels, bytes, all.get(index), message.bit(13));
    }

    private static IsaException lacks(String unit, int type) {
        return new IsaException("the emulator lacks " + unit + " message 0x" + Integer.toHexString(type));
    }
}
