package org.cruller.icd;

import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Event;
import org.cruller.runtime.MapAccess;
import org.cruller.runtime.Mapping;
import org.cruller.runtime.MemoryFlag;
import org.cruller.runtime.Window;

/** The entry points that make buffers and move their bytes. */
final class BufferCalls {
    private BufferCalls() {}

    static void create(Call call) {
        create(call, call.context(), PropertyList.NONE);
    }

    static void createWithProperties(Call call) {
        create(call, call.context(), MemoryCalls.properties(call));
    }

    static void createSubBuffer(Call call) {
        Buffer parent = call.buffer();
        Set<MemoryFlag> flags = MemoryFlag.fromBits(call.word());
        if (call.integer() != Cl.BUFFER_CREATE_TYPE_REGION) {
            throw Call.invalidValue("A sub-buffer is made from a region");
        }
        long region = call.pointer("The region");
        call.giveObject(parent.createSubBuffer(flags, Host.word(region, 0), Host.word(region, 1)));
    }

    static void read(Call call) {
        call.giveEvent(
                call.queue().enqueueRead(call.buffer(), call.flag(), call.word(), hostBytes(call), call.waitList()));
    }

    static void write(Call call) {
        call.giveEvent(
                call.queue().enqueueWrite(call.buffer(), call.flag(), call.word(), hostBytes(call), call.waitList()));
    }

    static void copy(Call call) {
        call.giveEvent(call.queue()
                .enqueueCopy(call.buffer(), call.buffer(), call.word(), call.word(), call.word(), call.waitList()));
    }

    static void fill(Call call) {
        CommandQueue queue = call.queue();
        Buffer buffer = call.buffer();
        MemorySegment pattern = Host.bytes(call.pointer("The pattern"), call.word());
        call.giveEvent(queue.enqueueFill(buffer, pattern, call.word(), call.word(), call.waitList()));
    }

    static void map(Call call) {
        CommandQueue queue = call.queue();
        Buffer buffer = call.buffer();
        boolean blocking = call.flag();
        MapAccess access = MapAccess.fromBits(call.word());
        Mapping mapping = queue.enqueueMap(buffer, blocking, access, call.word(), call.word(), call.waitList());
        call.giveEvent(mapping.event());
        call.givePointer(mapping.address());
    }

    static void transferRect(Call call, Direction direction) {
        CommandQueue queue = call.queue();
        Buffer buffer = call.buffer();
        boolean blocking = call.flag();
        Rectangles at = Rectangles.read(call);
        MemorySegment host = Host.from(call.pointer("The host memory"));
        Event[] waitList = call.waitList();
        call.giveEvent(
                direction == Direction.READ
                        ? queue.enqueueReadRect(buffer, blocking, at.first, at.second, at.region, host, waitList)
                        : queue.enqueueWriteRect(buffer, blocking, at.first, at.second, at.region, host, waitList));
    }

    static void copyRect(Call call) {
        CommandQueue queue = call.queue();
        Buffer source = call.buffer();
        Buffer target = call.buffer();
        Rectangles at = Rectangles.read(call);
        call.giveEvent(queue.enqueueCopyRect(source, target, at.first, at.second, at.region, call.waitList()));
    }

    private static void create(Call call, Context context, long[] properties) {
        Set<MemoryFlag> flags = MemoryFlag.fromBits(call.word());
        call.giveObject(context.createBuffer(flags, call.word(), Host.fromUnlessNull(call.word())), properties);
    }

    private static MemorySegment hostBytes(Call call) {
        long size = call.word();
        return Host.bytes(call.pointer("The host memory"), size);
    }

    /** The seven arguments that place a region at both ends of a rectangular transfer. */
    private record Rectangles(Window first, Window second, Size3 region) {
        static Rectangles read(Call call) {
            Size3 firstOrigin = call.triple("An origin");
            Size3 secondOrigin = call.triple("An origin");
            Size3 region = call.triple("The region");
            Window first = new Window(firstOrigin, call.word(), call.word());
            return new Rectangles(first, new Window(secondOrigin, call.word(), call.word()), region);
        }
    }
}
