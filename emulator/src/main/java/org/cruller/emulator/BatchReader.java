package org.cruller.emulator;

import static org.cruller.intel.gen9.GpuAddress.hex;

import org.cruller.intel.gen9.Command;

/** Steps through a batch's commands. It fetches ahead, as hardware does, and checks each header. */
final class BatchReader {
    private static final String BATCH = "the batch";
    private static final int PREFETCH_DWORDS = 96;

    /** The longest command that has a meaning: a load of 128 registers. */
    private static final int MAX_COMMAND_DWORDS = 257;

    /** The current command starts at {@link #at}. */
    final int[] dwords = new int[MAX_COMMAND_DWORDS];

    private long windowAddress;
    private int windowDwords;
    private int at;
    private int length;

    void jump(long address) {
        windowAddress = address;
        windowDwords = 0;
        at = 0;
        length = 0;
    }

    Command next(Request request) {
        at += length;
        length = 0;
        if (at == windowDwords) {
            fetch(request, 1);
        }
        int header = dwords[at];
        Command command = Command.of(header);
        if (command == null) {
            throw new BatchException(
                    "header " + hex(Integer.toUnsignedLong(header)) + " is no command that the emulator knows");
        }
        int declared = command.dwords(header);
        if (declared < command.minDwords() || declared > MAX_COMMAND_DWORDS) {
            throw new BatchException(command + " cannot have " + declared + " dwords");
        }
        if (declared > windowDwords - at) {
            fetch(request, declared);
        }
        length = declared;
        return command;
    }

    int at() {
        return at;
    }

    /** The current command's dwords. */
    int length() {
        return length;
    }

    /** The current command's GPU address. */
    long address() {
        return windowAddress + (long) at * Integer.BYTES;
    }

    private void fetch(Request request, int needed) {
        jump(address());
        long available = request.bytesFrom(windowAddress, BATCH) / Integer.BYTES;
        int count = (int) Math.max(needed, Math.min(PREFETCH_DWORDS, available));
        request.read(windowAddress, dwords, count, BATCH);
        windowDwords = count;
    }
}
