package org.cruller.emulator;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static org.cruller.intel.drm.Drm.PAGE_BYTES;
import static org.cruller.intel.drm.Errno.EINVAL;
import static org.cruller.intel.drm.Errno.ENOENT;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.cruller.intel.drm.Exec;
import org.cruller.intel.gen9.GpuAddress;

/** Checks a submission as the kernel does, places its objects, and queues it. Not thread-safe. */
final class Execbuffer {
    private static final int MAX_OBJECTS = 1 << 18;
    private static final int BATCH_ALIGNMENT = 8;
    private static final long KNOWN_FLAGS =
            Exec.Buffer.RING_MASK | Exec.Buffer.NO_RELOC | Exec.Buffer.HANDLE_LUT | Exec.Buffer.BATCH_FIRST;
    private static final long KNOWN_ENTRY_FLAGS = Exec.Entry.NEEDS_FENCE
            | Exec.Entry.WRITE
            | Exec.Entry.SUPPORTS_48B_ADDRESS
            | Exec.Entry.PINNED
            | Exec.Entry.ASYNC
            | Exec.Entry.CAPTURE;

    private final GemObjects objects;
    private final Contexts contexts;
    private final RequestQueue queue;

    /** Copies of the caller's structures, which another of its threads cannot change between a check and a use. */
    private final int[] header = new int[Exec.Buffer.DWORDS];

    private int[] entries = new int[0];
    private GemObject[] listed = new GemObject[0];
    private long submission;

    Execbuffer(GemObjects objects, Contexts contexts, RequestQueue queue) {
        this.objects = objects;
        this.contexts = contexts;
        this.queue = queue;
    }

    void submit(MemorySegment argument) {
        MemorySegment.copy(argument, JAVA_INT_UNALIGNED, 0, header, 0, header.length);
        int count = Exec.Buffer.BUFFER_COUNT.get(header, 0);
        long flags = Exec.Buffer.FLAGS.get(header, 0);
        long list = Exec.Buffer.BUFFERS_PTR.get(header, 0);
        Refusal.unless(count >= 1 && count <= MAX_OBJECTS, EINVAL);
        Refusal.unless((flags & ~KNOWN_FLAGS) == 0 && (flags & Exec.Buffer.RING_MASK) <= Exec.Buffer.RENDER, EINVAL);
        Refusal.unless(
                Exec.Buffer.NUM_CLIPRECTS.get(header, 0) == 0 && Exec.Buffer.CLIPRECTS_PTR.get(header, 0) == 0, EINVAL);
        copyEntries(list, count);
        Contexts.Context context = contexts.get((int) Exec.Buffer.RSVD1.get(header, 0));

        objects.freeIdle();
        Request request = queue.next();
        request.reset(context.state(), count);
        boolean isAllPinned = lookUpAndPin(count, context.addresses(), request);
        int batch = (flags & Exec.Buffer.BATCH_FIRST) != 0 ? 0 : count - 1;
        checkBatch(listed[batch], entryFlags(entry(batch)));
        if (!isAllPinned) {
            placeTheRest(list, count, context.addresses(), request);
        }
        for (int i = 0; i < count; i++) {
            if (Exec.Entry.RELOCATION_COUNT.get(entries, entry(i)) != 0) {
                relocate(entry(i), listed[i], flags, context.addresses(), request);
            }
        }
        request.batchAddress =
                request.gpuAddress(batch) + Integer.toUnsignedLong(Exec.Buffer.BATCH_START_OFFSET.get(header, 0));
        long number = queue.add(request);
        for (int i = 0; i < count; i++) {
            listed[i].lastRequest = number;
        }
    }

    private void copyEntries(long list, int count) {
        Host.checkPointer(list, (long) count * Exec.Entry.BYTES);
        if (listed.length < count) {
            listed = new GemObject[2 * count];
            entries = new int[listed.length * Exec.Entry.DWORDS];
        }
        MemorySegment.copy(Host.MEMORY, JAVA_INT_UNALIGNED, list, entries, 0, count * Exec.Entry.DWORDS);
    }

    /** Returns whether that gave every object its address. */
    private boolean lookUpAndPin(int count, AddressSpace addresses, Request request) {
        submission++;
        boolean isAllPinned = true;
        for (int i = 0; i < count; i++) {
            int entry = entry(i);
            long flags = entryFlags(entry);
            GemObject object = objects.get(Exec.Entry.HANDLE.get(entries, entry));
            Refusal.unless((flags & ~KNOWN_ENTRY_FLAGS) == 0 && object.listedIn != submission, EINVAL);
            object.listedIn = submission;
            listed[i] = object;
            if ((flags & Exec.Entry.PINNED) == 0) {
                isAllPinned = false;
                continue;
            }
            long offset = Exec.Entry.OFFSET.get(entries, entry);
            long address = GpuAddress.of(offset);
            Refusal.unless(offset == GpuAddress.canonical(address) && (address & (alignment(entry) - 1)) == 0, EINVAL);
            Refusal.unless(address + object.size <= limit(flags), EINVAL);
            addresses.pin(object, address, submission);
            request.setObject(i, address, object);
        }
        return isAllPinned;
    }

    private void placeTheRest(long list, int count, AddressSpace addresses, Request request) {
        for (int i = 0; i < count; i++) {
            int entry = entry(i);
            long flags = entryFlags(entry);
            if ((flags & Exec.Entry.PINNED) == 0) {
                long address = addresses.place(listed[i], alignment(entry), limit(flags));
                Exec.Entry.OFFSET.set(Host.MEMORY, list + (long) i * Exec.Entry.BYTES, GpuAddress.canonical(address));
                request.setObject(i, address, listed[i]);
            }
        }
    }

    private void checkBatch(GemObject batch, long flags) {
        long start = Integer.toUnsignedLong(Exec.Buffer.BATCH_START_OFFSET.get(header, 0));
        long length = Integer.toUnsignedLong(Exec.Buffer.BATCH_LEN.get(header, 0));
        Refusal.unless((start | length) % BATCH_ALIGNMENT == 0, EINVAL);
        Refusal.unless(start < batch.size && length <= batch.size - start, EINVAL);
        Refusal.unless((flags & Exec.Entry.WRITE) == 0, EINVAL);
    }

    /** Has the request write the addresses that the process guessed wrongly. */
    private void relocate(int entry, GemObject object, long flags, AddressSpace addresses, Request request) {
        long bytes = Integer.toUnsignedLong(Exec.Entry.RELOCATION_COUNT.get(entries, entry)) * Exec.Relocation.BYTES;
        MemorySegment relocations = Host.at(Exec.Entry.RELOCS_PTR.get(entries, entry), bytes);
        for (long at = 0; at < bytes; at += Exec.Relocation.BYTES) {
            long address = targetAddress(Exec.Relocation.TARGET_HANDLE.get(relocations, at), flags, addresses, request);
            int write = Exec.Relocation.WRITE_DOMAIN.get(relocations, at);
            int domains = write | Exec.Relocation.READ_DOMAINS.get(relocations, at);
            Refusal.unless(Integer.bitCount(write) <= 1 && (domains & ~Exec.Relocation.GPU_DOMAINS) == 0, EINVAL);
            if (Exec.Relocation.PRESUMED_OFFSET.get(relocations, at) != GpuAddress.canonical(address)) {
                long offset = Exec.Relocation.OFFSET.get(relocations, at);
                Refusal.unless(
                        offset >= 0 && offset <= object.size - Long.BYTES && offset % Integer.BYTES == 0, EINVAL);
                int delta = Exec.Relocation.DELTA.get(relocations, at);
                request.addPatch(object.hostAddress + offset, GpuAddress.canonical(address + delta));
            }
        }
    }

    private long targetAddress(int target, long flags, AddressSpace addresses, Request request) {
        if ((flags & Exec.Buffer.HANDLE_LUT) != 0) {
            Refusal.unless(target >= 0 && target < request.objectCount(), ENOENT);
            return request.gpuAddress(target);
        }
        GemObject object = objects.get(target);
        Refusal.unless(object.listedIn == submission, ENOENT);
        return Objects.requireNonNull(addresses.find(object)).address;
    }

    private static int entry(int index) {
        return index * Exec.Entry.DWORDS;
    }

    private long entryFlags(int entry) {
        return Exec.Entry.FLAGS.get(entries, entry);
    }

    private long alignment(int entry) {
        long alignment = Exec.Entry.ALIGNMENT.get(entries, entry);
        Refusal.unless(alignment >= 0 && Long.bitCount(alignment) <= 1, EINVAL);
        return Math.max(alignment, PAGE_BYTES);
    }

    private static long limit(long entryFlags) {
        return (entryFlags & Exec.Entry.SUPPORTS_48B_ADDRESS) != 0
                ? GpuAddress.LIMIT
                : GpuAddress.LOW_LIMIT - PAGE_BYTES;
    }
}
