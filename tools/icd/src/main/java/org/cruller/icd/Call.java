package org.cruller.icd;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.DeviceQueue;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Event;
import org.cruller.runtime.Image;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.Memory;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.Program;
import org.cruller.runtime.Resource;
import org.cruller.runtime.Sampler;
import org.jspecify.annotations.Nullable;

/** One call from the host. An entry point reads the arguments in the order of its C signature, each once. */
final class Call {
    private static final Event[] NO_EVENTS = {};

    private final Platform platform;

    /** The call's result, then its arguments: see {@code java_entry} in icd.h. */
    private final long frame;

    private int position;

    Call(Platform platform, long frame) {
        this.platform = platform;
        this.frame = frame;
    }

    /** The platform that was called. It reads no argument. */
    Platform callee() {
        return platform;
    }

    /** A {@code size_t}, a bit field or a pointer that may be null. */
    long word() {
        return Host.word(frame, ++position);
    }

    /** The next argument, which stays unread. */
    long peekWord() {
        return Host.word(frame, position + 1);
    }

    int integer() {
        return (int) word();
    }

    boolean flag() {
        return integer() != 0;
    }

    /** A pointer that must not be null. */
    long pointer(String what) {
        long address = word();
        if (address == 0) {
            throw invalidValue(what + " is null");
        }
        return address;
    }

    /** Three {@code size_t}. */
    Size3 triple(String what) {
        return Host.sizes(pointer(what), 3, 0);
    }

    /** A callback and its user data, or null if the host wants none. */
    @Nullable
    Callback optionalCallback() {
        long function = word();
        long userData = word();
        if (function == 0 && userData != 0) {
            throw invalidValue("There is user data but no callback");
        }
        return function == 0 ? null : new Callback(platform.library(), function, userData);
    }

    Callback callback() {
        return new Callback(platform.library(), pointer("The callback"), word());
    }

    Platform platform() {
        return find(word(), Platform.class, ErrorCode.INVALID_PLATFORM);
    }

    /** As {@link #platform}, where null stands for the default platform, as it does with a loader. */
    Platform platformOrDefault() {
        long handle = word();
        return handle == 0 ? platform : find(handle, Platform.class, ErrorCode.INVALID_PLATFORM);
    }

    Device device() {
        return find(word(), Device.class, ErrorCode.INVALID_DEVICE);
    }

    /** Checks a device that may be null, since there is only one. */
    void optionalDevice() {
        long handle = word();
        if (handle != 0) {
            find(handle, Device.class, ErrorCode.INVALID_DEVICE);
        }
    }

    /** A count and an array of devices. Says whether there are any. */
    boolean devices() {
        int count = integer();
        long array = word();
        if (count < 0 || (count == 0) != (array == 0)) {
            throw invalidValue("The device list and its count disagree");
        }
        return !findAll(array, count, Device.class, ErrorCode.INVALID_DEVICE).isEmpty();
    }

    Context context() {
        return find(word(), Context.class, ErrorCode.INVALID_CONTEXT);
    }

    CommandQueue queue() {
        return find(word(), CommandQueue.class, ErrorCode.INVALID_COMMAND_QUEUE);
    }

    /** A {@link CommandQueue} or a {@link DeviceQueue}. */
    Resource anyQueue() {
        long handle = word();
        Resource object = find(handle, Resource.class, ErrorCode.INVALID_COMMAND_QUEUE);
        return object instanceof CommandQueue
                ? object
                : find(handle, DeviceQueue.class, ErrorCode.INVALID_COMMAND_QUEUE);
    }

    Memory memory() {
        return find(word(), Memory.class, ErrorCode.INVALID_MEM_OBJECT);
    }

    Buffer buffer() {
        return find(word(), Buffer.class, ErrorCode.INVALID_MEM_OBJECT);
    }

    Image image() {
        return find(word(), Image.class, ErrorCode.INVALID_MEM_OBJECT);
    }

    Sampler sampler() {
        return find(word(), Sampler.class, ErrorCode.INVALID_SAMPLER);
    }

    Program program() {
        return find(word(), Program.class, ErrorCode.INVALID_PROGRAM);
    }

    Kernel kernel() {
        return find(word(), Kernel.class, ErrorCode.INVALID_KERNEL);
    }

    Event event() {
        return find(word(), Event.class, ErrorCode.INVALID_EVENT);
    }

    /** A command's count and array of events to wait for. */
    Event[] waitList() {
        int count = integer();
        long array = word();
        if (count == 0 && array == 0) {
            return NO_EVENTS;
        }
        if (count <= 0 || array == 0) {
            throw new OpenClException(ErrorCode.INVALID_EVENT_WAIT_LIST, "The wait list and its count disagree");
        }
        return events(count, array, ErrorCode.INVALID_EVENT_WAIT_LIST);
    }

    /** A count and an array of at least one event. */
    Event[] events() {
        int count = integer();
        if (count <= 0) {
            throw invalidValue("There is no event to wait for");
        }
        return events(count, pointer("The event list"), ErrorCode.INVALID_EVENT);
    }

    /** The object behind a handle that is not itself an argument. */
    <T> T find(long handle, Class<T> type, ErrorCode invalid) {
        return platform.handles().get(handle, type, invalid);
    }

    /** The objects behind an array of handles. */
    <T> List<T> findAll(long array, int count, Class<T> type, ErrorCode invalid) {
        List<T> found = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            found.add(find(Host.word(array, i), type, invalid));
        }
        return found;
    }

    /** Reads a command's event pointer, and stores a handle there unless it is null. */
    void giveEvent(Event event) {
        long address = word();
        if (address != 0) {
            Host.setWord(address, 0, platform.handles().add(event, PropertyList.NONE));
        }
    }

    /** Reads the last three arguments of a query, and answers it. */
    void giveInfo(byte[] value) {
        long address = infoAddress(value.length);
        if (address != 0) {
            Host.copyTo(address, value);
        }
    }

    /** Reads the last three arguments of a query whose answer has {@code size} bytes. Gives where it goes, or 0. */
    long infoAddress(long size) {
        long room = word();
        long address = word();
        if (address != 0 && Long.compareUnsigned(room, size) < 0) {
            throw invalidValue("The answer has " + size + " bytes, and there is room for " + room);
        }
        Host.offerWord(word(), size);
        return address;
    }

    /** Makes a new object the call's result. */
    void giveObject(Resource made) {
        giveObject(made, PropertyList.NONE);
    }

    void giveObject(Resource made, long[] properties) {
        givePointer(platform.handles().add(made, properties));
    }

    void givePointer(long address) {
        Host.setWord(frame, 0, address);
    }

    static OpenClException invalidValue(String problem) {
        return new OpenClException(ErrorCode.INVALID_VALUE, problem);
    }

    private Event[] events(int count, long array, ErrorCode invalid) {
        Event[] events = new Event[count];
        for (int i = 0; i < count; i++) {
            events[i] = find(Host.word(array, i), Event.class, invalid);
        }
        return events;
    }
}
