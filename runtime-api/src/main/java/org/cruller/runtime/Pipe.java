package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.abi.PipeLayout;
import org.cruller.runtime.driver.DriverBuffer;

/** A queue of packets that one kernel writes and a later one reads. The host cannot reach them. */
public final class Pipe extends Memory {
    public static final int MAX_PACKET_BYTES = 1 << 16;

    private static final long FLAGS = MemoryFlag.READ_WRITE.bit() | MemoryFlag.HOST_NO_ACCESS.bit();

    private final int packetBytes;
    private final int maxPackets;

    private Pipe(Context context, DriverBuffer storage, long size, int packetBytes, int maxPackets) {
        super(context, FLAGS, storage, null, 0, size, null);
        this.packetBytes = packetBytes;
        this.maxPackets = maxPackets;
    }

    static Pipe create(Context context, int packetBytes, int maxPackets) {
        if (packetBytes < 1 || packetBytes > MAX_PACKET_BYTES || maxPackets < 1) {
            throw new OpenClException(
                    ErrorCode.INVALID_PIPE_SIZE,
                    "A pipe has from 1 to 2^31 - 1 packets of 1 to " + MAX_PACKET_BYTES + " bytes, not "
                            + Integer.toUnsignedString(maxPackets) + " of " + Integer.toUnsignedString(packetBytes));
        }
        long ringLength = Long.highestOneBit(2L * maxPackets - 1);
        long size = PipeLayout.PACKETS.value() + ringLength * packetBytes;
        DriverBuffer storage = allocate(context, "pipe", size, null);
        Pipe pipe = new Pipe(context, storage, size, packetBytes, maxPackets);
        try {
            MemorySegment header = MemorySegment.ofArray(new int[PipeLayout.PACKETS.value() / Integer.BYTES]);
            header.set(JAVA_INT, PipeLayout.MAX_PACKETS.value(), maxPackets);
            header.set(JAVA_INT, PipeLayout.INDEX_MASK.value(), (int) (ringLength - 1));
            storage.write(0, header);
            return pipe;
        } catch (Throwable e) {
            pipe.close();
            throw OpenClException.from("Emptying a new pipe", e);
        }
    }

    @Override
    public MemoryType type() {
        return MemoryType.PIPE;
    }

    public int packetBytes() {
        return packetBytes;
    }

    /** How many packets may wait in it at once. */
    public int maxPackets() {
        return maxPackets;
    }
}
