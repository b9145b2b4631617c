package org.cruller.remote.protocol;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.driver.Tiling;

/** What a client sends. The server carries requests out in order. Buffers go by the numbers that the client gave them. */
public sealed interface Request {
    /** One that gets no reply. If it fails, the server says why and closes the connection. */
    sealed interface Silent extends Request {}

    /** The first. {@code timeoutNanos} limits each launch, unless it is 0. */
    record Open(MemorySegment proof, long timeoutNanos) implements Request {}

    record Alloc(int buffer, long size, String name) implements Request {}

    record Softpin(int buffer, long gpuAddress) implements Request {}

    record FullRange(int buffer, boolean isEnabled) implements Request {}

    record SetTiling(int buffer, Tiling tiling, int rowPitch) implements Request {}

    record Read(int buffer, long offset, int length) implements Request {}

    record Timestamp() implements Request {}

    record Launch(
            int code,
            List<Binding> bindings,
            MemorySegment payload,
            int localBytes,
            boolean isTimed,
            Size3 localSize,
            Size3 firstGroup,
            Size3 groupCount)
            implements Request {}

    record Free(int buffer) implements Silent {}

    /** Zeros follow the bytes, up to the length. */
    record Write(int buffer, long offset, int length, MemorySegment bytes) implements Silent {}

    record Copy(int buffer, long offset, int target, long targetOffset, long size) implements Silent {}

    record Fill(int buffer, long offset, long size, MemorySegment pattern) implements Silent {}

    /** Appends the whole frame. */
    default void write(ByteBuffer out) {
        int start = Frames.begin(out);
        switch (this) {
            case Open r -> Frames.putBytes(out.put((byte) 1), r.proof).putLong(r.timeoutNanos);
            case Alloc r -> Frames.putText(out.put((byte) 2).putInt(r.buffer).putLong(r.size), r.name);
            case Softpin r -> out.put((byte) 3).putInt(r.buffer).putLong(r.gpuAddress);
            case FullRange r -> Frames.putFlag(out.put((byte) 4).putInt(r.buffer), r.isEnabled);
            case SetTiling r ->
                Frames.putName(out.put((byte) 5).putInt(r.buffer), r.tiling).putInt(r.rowPitch);
            case Read r -> out.put((byte) 6).putInt(r.buffer).putLong(r.offset).putInt(r.length);
            case Timestamp _ -> out.put((byte) 7);
            case Launch r -> {
                Frames.putList(out.put((byte) 8).putInt(r.code), r.bindings, Binding::put);
                Frames.putFlag(Frames.putBytes(out, r.payload).putInt(r.localBytes), r.isTimed);
                Frames.putSize(out, r.localSize);
                Frames.putSize(out, r.firstGroup);
                Frames.putSize(out, r.groupCount);
            }
            case Free r -> out.put((byte) 9).putInt(r.buffer);
            case Write r ->
                Frames.putBytes(
                        out.put((byte) 10).putInt(r.buffer).putLong(r.offset).putInt(r.length), r.bytes);
            case Copy r -> {
                out.put((byte) 11).putInt(r.buffer).putLong(r.offset);
                out.putInt(r.target).putLong(r.targetOffset).putLong(r.size);
            }
            case Fill r ->
                Frames.putBytes(
                        out.put((byte) 12).putInt(r.buffer).putLong(r.offset).putLong(r.size), r.pattern);
        }
        Frames.end(out, start);
    }

    /** Reads a frame without its length. */
    static Request read(ByteBuffer in) {
        return Frames.whole(in, Request::fields);
    }

    private static Request fields(ByteBuffer in) {
        int type = in.get();
        return switch (type) {
            case 1 -> new Open(Frames.bytes(in), in.getLong());
            case 2 -> new Alloc(in.getInt(), in.getLong(), Frames.text(in));
            case 3 -> new Softpin(in.getInt(), in.getLong());
            case 4 -> new FullRange(in.getInt(), Frames.flag(in));
            case 5 -> new SetTiling(in.getInt(), Frames.name(in, Tiling.class), in.getInt());
            case 6 -> new Read(in.getInt(), in.getLong(), in.getInt());
            case 7 -> new Timestamp();
            case 8 ->
                new Launch(
                        in.getInt(),
                        Frames.list(in, Binding::get),
                        Frames.bytes(in),
                        in.getInt(),
                        Frames.flag(in),
                        Frames.size(in),
                        Frames.size(in),
                        Frames.size(in));
            case 9 -> new Free(in.getInt());
            case 10 -> new Write(in.getInt(), in.getLong(), in.getInt(), Frames.bytes(in));
            case 11 -> new Copy(in.getInt(), in.getLong(), in.getInt(), in.getLong(), in.getLong());
            case 12 -> new Fill(in.getInt(), in.getLong(), in.getLong(), Frames.bytes(in));
            default -> throw new IllegalArgumentException("no request has type " + type);
        };
    }
}
