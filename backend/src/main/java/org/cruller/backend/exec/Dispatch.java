package org.cruller.backend.exec;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.ir.ImageField;
import org.cruller.backend.ir.WorkItem;

/**
 * What a kernel's machine code is told about one launch. A device fills one from the batch and may use it again for the
 * next launch. Addresses here are the host's, apart from those named GPU.
 *
 * <pre>
 *   0  payload address       u64
 *   8  first group           3 x u64
 *  32  group count           3 x u64
 *  56  resident list         u64, the address of ranges in order of GPU address
 *  64  resident count        u64
 *  72  local memory bytes    u64
 * 104  observer              u64, the function that instrumented code calls
 * 112  watched sites         u64, the address of a byte for each
 * 120  stop                  u32
 * 128  surfaces              64 bytes each: a range, then each ImageField as a u32
 *
 * range: 0 host address, 8 size, 16 GPU address
 * </pre>
 */
public final class Dispatch {
    public static final int PAYLOAD_OFFSET = 0;
    public static final int FIRST_GROUP_OFFSET = 8;
    public static final int GROUP_COUNT_OFFSET = 32;
    public static final int RESIDENT_LIST_OFFSET = 56;
    public static final int RESIDENT_COUNT_OFFSET = 64;
    public static final int LOCAL_BYTES_OFFSET = 72;
    public static final int OBSERVER_OFFSET = 104;
    public static final int WATCHED_SITES_OFFSET = 112;
    public static final int STOP_OFFSET = 120;
    public static final int RANGE_HOST_OFFSET = 0;
    public static final int RANGE_SIZE_OFFSET = 8;
    public static final int RANGE_GPU_OFFSET = 16;
    public static final int RANGE_LENGTH = 24;

    private static final int SURFACES_OFFSET = 128;
    private static final int SURFACE_LENGTH = 64;

    private final MemorySegment memory = Arena.ofAuto().allocate(surfaceOffset(KernelInfo.MAX_SURFACES), 64);
    private final MemorySegment payload =
            Arena.ofAuto().allocate(Payload.ARGUMENTS_OFFSET + KernelInfo.MAX_ARGUMENT_BYTES, 128);
    private final LastChoice lastChoice = new LastChoice();
    private MemorySegment resident = MemorySegment.NULL;
    private Set<Object> reportedPlaces = ConcurrentHashMap.newKeySet();

    public Dispatch() {
        memory.set(JAVA_LONG, PAYLOAD_OFFSET, payload.address());
    }

    public static int surfaceOffset(int bti) {
        return SURFACES_OFFSET + bti * SURFACE_LENGTH;
    }

    public static int imageFieldOffset(int bti, ImageField field) {
        return surfaceOffset(bti)
                + RANGE_LENGTH
                + switch (field) {
                    case WIDTH -> 0;
                    case HEIGHT -> 4;
                    case DEPTH -> 8;
                    case ROW_PITCH -> 12;
                    case SLICE_ROWS -> 16;
                    case CHANNEL_ORDER -> 20;
                    case CHANNEL_TYPE -> 24;
                    case TILING -> 28;
                    case IS_LARGE -> 32;
                };
    }

    /** Room for the largest {@link Payload}. The device copies the launch's here, out of any kernel's reach. */
    public MemorySegment payload() {
        return payload;
    }

    /** The box of work-groups to run. {@link NativeKernel#run} numbers them from 0, with x varying fastest. */
    public void setGroups(Size3 first, Size3 count) {
        lastChoice.forget();
        for (int d = 0; d < 3; d++) {
            memory.set(JAVA_LONG, FIRST_GROUP_OFFSET + d * 8L, first.get(d));
            memory.set(JAVA_LONG, GROUP_COUNT_OFFSET + d * 8L, count.get(d));
        }
    }

    public void setLocalBytes(int bytes) {
        lastChoice.forget();
        memory.set(JAVA_LONG, LOCAL_BYTES_OFFSET, bytes);
    }

    /** Binds memory that stays mapped during the launch. A null surface has size 0. Set every index that is used. */
    public void setSurface(int bti, long hostAddress, long size, long gpuAddress) {
        lastChoice.forget();
        setRange(memory, surfaceOffset(bti), hostAddress, size, gpuAddress);
    }

    public void setImageField(int bti, ImageField field, int value) {
        lastChoice.forget();
        memory.set(JAVA_INT, imageFieldOffset(bti, field), value);
    }

    /** From any thread, makes code that was generated under {@code CRULLER_TIMEOUT} return with its work undone. */
    public void setStopped(boolean isStopped) {
        memory.set(JAVA_INT, STOP_OFFSET, isStopped ? 1 : 0);
    }

    public boolean isStopped() {
        return (int) JAVA_INT.varHandle().getVolatile(memory, (long) STOP_OFFSET) != 0;
    }

    public void setObserver(long function, long watchedSites) {
        memory.set(JAVA_LONG, OBSERVER_OFFSET, function);
        memory.set(JAVA_LONG, WATCHED_SITES_OFFSET, watchedSites);
    }

    /** A thread-safe set, which the launches that should report each place only once share. */
    public void setReportedPlaces(Set<Object> places) {
        reportedPlaces = places;
    }

    public Set<Object> reportedPlaces() {
        return reportedPlaces;
    }

    public void clearResident() {
        memory.set(JAVA_LONG, RESIDENT_COUNT_OFFSET, 0);
    }

    /** Adds memory that the kernel may reach through a pointer that it did not get as an argument. */
    public void addResident(long hostAddress, long size, long gpuAddress) {
        long count = memory.get(JAVA_LONG, RESIDENT_COUNT_OFFSET);
        if ((count + 1) * RANGE_LENGTH > resident.byteSize()) {
            resident =
                    Arena.ofAuto().allocate((count + 8) * 2 * RANGE_LENGTH, 8).copyFrom(resident);
            memory.set(JAVA_LONG, RESIDENT_LIST_OFFSET, resident.address());
        }
        long end = count * RANGE_LENGTH;
        long at = end;
        while (at > 0 && resident.get(JAVA_LONG, at - RANGE_LENGTH + RANGE_GPU_OFFSET) > gpuAddress) {
            at -= RANGE_LENGTH;
        }
        MemorySegment.copy(resident, at, resident, at + RANGE_LENGTH, end - at);
        setRange(resident, at, hostAddress, size, gpuAddress);
        memory.set(JAVA_LONG, RESIDENT_COUNT_OFFSET, count + 1);
    }

    LastChoice lastChoice() {
        return lastChoice;
    }

    Size3 localSize() {
        return new Size3(
                Payload.get(payload, WorkItem.Query.LOCAL_SIZE, 0),
                Payload.get(payload, WorkItem.Query.LOCAL_SIZE, 1),
                Payload.get(payload, WorkItem.Query.LOCAL_SIZE, 2));
    }

    public long address() {
        return memory.address();
    }

    public long get(int offset) {
        return memory.get(JAVA_LONG, offset);
    }

    int imageField(int bti, ImageField field) {
        return memory.get(JAVA_INT, imageFieldOffset(bti, field));
    }

    private static void setRange(MemorySegment table, long offset, long hostAddress, long size, long gpuAddress) {
        table.set(JAVA_LONG, offset + RANGE_HOST_OFFSET, hostAddress);
        table.set(JAVA_LONG, offset + RANGE_SIZE_OFFSET, size);
        table.set(JAVA_LONG, offset + RANGE_GPU_OFFSET, gpuAddress);
    }
}
