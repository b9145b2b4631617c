package org.cruller.remote.protocol;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.cruller.backend.exec.Finding;
import org.cruller.backend.ir.SourceLine;
import org.cruller.runtime.driver.DeviceInfo;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.ExecutionTimes;
import org.cruller.runtime.driver.Timestamps;

/** What a server sends. Each request that is not {@link Request.Silent} gets one answer, in order. */
public sealed interface Reply {
    /** The first frame. Its layout is the same in every version. */
    record Greeting(int magic, int version, MemorySegment challenge) implements Reply {}

    record Opened(DeviceInfo info) implements Reply {}

    /** The clock, or the GPU address of the buffer that was made or changed. */
    record Value(long value) implements Reply {}

    /** Zeros follow, up to the length that was asked for. */
    record Data(MemorySegment bytes) implements Reply {}

    /** The times are zero unless the launch was timed. */
    record Finished(ExecutionTimes times) implements Reply {}

    record Failed(DriverException.Reason reason, String message) implements Reply {}

    /** No answer: it belongs to the launch that is answered next. */
    record Found(Finding finding) implements Reply {}

    /** No answer: a sign of life after a second with nothing else to say. */
    record Alive() implements Reply {}

    /** The last frame. */
    record Closing(String reason) implements Reply {}

    /** Room enough for the frame. */
    default int mostBytes() {
        return Frames.FIELDS_BYTES + (this instanceof Data data ? (int) data.bytes.byteSize() : 0);
    }

    /** Appends the whole frame. */
    default void write(ByteBuffer out) {
        int start = Frames.begin(out);
        switch (this) {
            case Greeting r -> Frames.putBytes(out.put((byte) 1).putInt(r.magic).putInt(r.version), r.challenge);
            case Opened(DeviceInfo info) -> {
                Frames.putText(Frames.putText(out.put((byte) 2), info.name()), info.vendor());
                out.putInt(info.vendorId()).putInt(info.computeUnits()).putInt(info.clockMegahertz());
                out.putLong(info.memoryBytes()).putLong(info.maxAllocationBytes());
                out.putInt(info.maxImageSide()).putInt(info.timerNanos());
            }
            case Value r -> out.put((byte) 3).putLong(r.value);
            case Data r -> Frames.putBytes(out.put((byte) 4), r.bytes);
            case Finished(ExecutionTimes times) ->
                Frames.putList(
                        out.put((byte) 5).putLong(times.start()).putLong(times.end()),
                        times.packets(),
                        Reply::putPacket);
            case Failed r -> Frames.putText(Frames.putName(out.put((byte) 6), r.reason), r.message);
            case Found(Finding finding) -> {
                Frames.putText(Frames.putName(out.put((byte) 7), finding.kind()), finding.kernel());
                Frames.putText(out, finding.source().file())
                        .putInt(finding.source().line());
                Frames.putText(Frames.putList(out, finding.workItems(), Frames::putSize), finding.describe());
            }
            case Alive _ -> out.put((byte) 8);
            case Closing r -> Frames.putText(out.put((byte) 9), r.reason);
        }
        Frames.end(out, start);
    }

    /** Reads a frame without its length. */
    static Reply read(ByteBuffer in) {
        return Frames.whole(in, Reply::fields);
    }

    private static Reply fields(ByteBuffer in) {
        int type = in.get();
        return switch (type) {
            case 1 -> new Greeting(in.getInt(), in.getInt(), Frames.bytes(in));
            case 2 -> new Opened(info(in));
            case 3 -> new Value(in.getLong());
            case 4 -> new Data(Frames.bytes(in));
            case 5 -> new Finished(new ExecutionTimes(in.getLong(), in.getLong(), Frames.list(in, Reply::packet)));
            case 6 -> new Failed(Frames.name(in, DriverException.Reason.class), Frames.text(in));
            case 7 -> new Found(finding(in));
            case 8 -> new Alive();
            case 9 -> new Closing(Frames.text(in));
            default -> throw new IllegalArgumentException("no reply has type " + type);
        };
    }

    private static DeviceInfo info(ByteBuffer in) {
        DeviceInfo info = new DeviceInfo(
                Frames.text(in),
                Frames.text(in),
                in.getInt(),
                in.getInt(),
                in.getInt(),
                in.getLong(),
                in.getLong(),
                in.getInt(),
                in.getInt());
        if (info.computeUnits() < 1) {
            throw new IllegalArgumentException("a device cannot have " + info.computeUnits() + " compute units");
        }
        return info;
    }

    private static Finding finding(ByteBuffer in) {
        return new Finding.Checked(
                Frames.name(in, Finding.Kind.class),
                Frames.text(in),
                new SourceLine(Frames.text(in), in.getInt()),
                Frames.list(in, Frames::size),
                Frames.text(in));
    }

    private static void putPacket(ByteBuffer out, Timestamps packet) {
        out.putLong(packet.contextStart()).putLong(packet.globalStart());
        out.putLong(packet.contextEnd()).putLong(packet.globalEnd());
    }

    private static Timestamps packet(ByteBuffer in) {
        return new Timestamps(in.getLong(), in.getLong(), in.getLong(), in.getLong());
    }
}
