package org.cruller.icd;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.MapAccess;
import org.cruller.runtime.MemoryFlag;
import org.cruller.runtime.OpenClException;

/** The entry points of shared virtual memory. */
final class SvmCalls {
    static final long CAPABILITIES =
            Cl.DEVICE_SVM_COARSE_GRAIN_BUFFER | Cl.DEVICE_SVM_FINE_GRAIN_BUFFER | Cl.DEVICE_SVM_ATOMICS;

    private static final long SHARING_BITS = Cl.MEM_SVM_FINE_GRAIN_BUFFER | Cl.MEM_SVM_ATOMICS;

    private SvmCalls() {}

    static void allocate(Call call) {
        Context context = call.context();
        long bits = call.word();
        if ((bits & SHARING_BITS) == Cl.MEM_SVM_ATOMICS) {
            throw Call.invalidValue("Only a fine-grained buffer has atomics");
        }
        Set<MemoryFlag> flags = MemoryFlag.fromBits(bits & ~SHARING_BITS);
        call.givePointer(context.createSharedBuffer(flags, call.word(), Integer.toUnsignedLong(call.integer()))
                .sharedAddress());
    }

    static void free(Call call) {
        Context context = call.context();
        long address = call.word();
        if (address != 0) {
            startingAt(context, address).release();
        }
    }

    static void enqueueFree(Call call) {
        CommandQueue queue = call.queue();
        int count = call.integer();
        long array = call.word();
        if (count < 0 || (count == 0) != (array == 0)) {
            throw Call.invalidValue("The pointer list and its count disagree");
        }
        long[] addresses = words(array, count);
        Library library = call.callee().library();
        long function = call.word();
        long userData = call.word();
        Runnable release = function == 0
                ? releaseOf(queue.context(), addresses)
                : () -> {
                    try (Arena arena = Arena.ofConfined()) {
                        library.call(
                                function,
                                Handles.of(queue),
                                count,
                                arena.allocateFrom(JAVA_LONG, addresses).address(),
                                userData);
                    }
                };
        call.giveEvent(queue.shared().enqueueFree(release, call.waitList()));
    }

    static void copy(Call call) {
        CommandQueue queue = call.queue();
        boolean blocking = call.flag();
        long target = call.pointer("The destination");
        long source = call.pointer("The source");
        long size = call.word();
        call.giveEvent(queue.shared()
                .enqueueCopy(blocking, Host.bytes(source, size), Host.bytes(target, size), call.waitList()));
    }

    static void fill(Call call) {
        CommandQueue queue = call.queue();
        long address = call.word();
        MemorySegment pattern = Host.bytes(call.pointer("The pattern"), call.word());
        call.giveEvent(queue.shared().enqueueFill(address, call.word(), pattern, call.waitList()));
    }

    static void map(Call call) {
        CommandQueue queue = call.queue();
        boolean blocking = call.flag();
        MapAccess.fromBits(call.word());
        call.giveEvent(queue.shared().enqueueMap(blocking, call.word(), call.word(), call.waitList()));
    }

    static void migrate(Call call) {
        CommandQueue queue = call.queue();
        int count = Math.max(0, call.integer());
        long[] addresses = words(call.pointer("The pointer list"), count);
        long sizes = call.word();
        MemoryCalls.checkMigrationFlags(call.word());
        call.giveEvent(queue.shared()
                .enqueueMigrate(addresses, sizes == 0 ? new long[count] : words(sizes, count), call.waitList()));
    }

    static void setExecInfo(Call call) {
        Kernel kernel = call.kernel();
        int name = call.integer();
        long size = call.word();
        long value = call.word();
        boolean present = value != 0 && size > 0 && size <= Integer.MAX_VALUE;
        if (name == Cl.KERNEL_EXEC_INFO_SVM_PTRS && (size == 0 || (present && size % Long.BYTES == 0))) {
            List<Buffer> buffers = new ArrayList<>();
            for (long address : words(value, (int) (size / Long.BYTES))) {
                if (address != 0) {
                    buffers.add(kernel.context().sharedBufferAt(address, ErrorCode.INVALID_VALUE));
                }
            }
            kernel.setReachable(buffers);
        } else if (name != Cl.KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM || !present || size != Integer.BYTES) {
            throw Call.invalidValue(
                    "There is no setting 0x" + Integer.toHexString(name) + " with a value of " + size + " bytes");
        } else if (Host.integer(value, 0) != 0) {
            throw new OpenClException(ErrorCode.INVALID_OPERATION, "Kernels reach only memory from clSVMAlloc");
        }
    }

    private static Runnable releaseOf(Context context, long[] addresses) {
        List<Buffer> buffers = new ArrayList<>();
        for (long address : addresses) {
            if (address != 0) {
                buffers.add(startingAt(context, address));
            }
        }
        return () -> buffers.forEach(Buffer::close);
    }

    private static Buffer startingAt(Context context, long address) {
        Buffer buffer = context.sharedBufferAt(address, ErrorCode.INVALID_VALUE);
        if (buffer.sharedAddress() != address) {
            throw Call.invalidValue("0x" + Long.toHexString(address) + " is not the start of its shared buffer");
        }
        return buffer;
    }

    private static long[] words(long array, int count) {
        return Host.bytes(array, (long) count * Long.BYTES).toArray(JAVA_LONG.withByteAlignment(1));
    }
}
