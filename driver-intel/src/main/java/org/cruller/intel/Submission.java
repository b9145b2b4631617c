package org.cruller.intel;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.cruller.intel.drm.Exec;
import org.cruller.intel.gen9.GpuAddress;

/**
 * The argument of GEM_EXECBUFFER2, followed by its list of objects. It is composed in an array and copied in one go,
 * and only if it has changed: until the JIT compiler is done, each access to native memory costs dozens of calls.
 */
final class Submission {
    private final int context;
    private MemorySegment memory = MemorySegment.NULL;
    private int[] dwords = new int[0];
    private int[] copied = new int[0];

    Submission(int context) {
        this.context = context;
    }

    /** Lists the objects and then the one that holds the batch. Each is pinned, so the kernel changes nothing here. */
    MemorySegment describe(ObjectList objects, BufferObject batch, int batchOffset, int batchBytes) {
        int count = objects.size() + 1;
        int length = entry(count);
        if (dwords.length < length) {
            allocate(entry(2 * count));
        }
        Exec.Buffer.BUFFER_COUNT.set(dwords, 0, count);
        Exec.Buffer.BATCH_START_OFFSET.set(dwords, 0, batchOffset);
        Exec.Buffer.BATCH_LEN.set(dwords, 0, batchBytes);
        for (int i = 0; i < count; i++) {
            BufferObject object = i < objects.size() ? objects.get(i) : batch;
            int range = object.usesFullRange ? Exec.Entry.SUPPORTS_48B_ADDRESS : 0;
            Exec.Entry.HANDLE.set(dwords, entry(i), object.handle);
            Exec.Entry.OFFSET.set(dwords, entry(i), GpuAddress.canonical(object.gpuAddress));
            Exec.Entry.FLAGS.set(dwords, entry(i), Exec.Entry.PINNED | range);
        }
        if (!Arrays.equals(dwords, 0, length, copied, 0, length)) {
            System.arraycopy(dwords, 0, copied, 0, length);
            MemorySegment.copy(dwords, 0, memory, JAVA_INT_UNALIGNED, 0, length);
        }
        return memory;
    }

    private void allocate(int length) {
        memory = Arena.ofAuto().allocate((long) length * Integer.BYTES, Long.BYTES);
        dwords = new int[length];
        copied = new int[length];
        Exec.Buffer.BUFFERS_PTR.set(dwords, 0, memory.address() + Exec.Buffer.BYTES);
        Exec.Buffer.FLAGS.set(dwords, 0, Exec.Buffer.RENDER | Exec.Buffer.NO_RELOC);
        Exec.Buffer.RSVD1.set(dwords, 0, context);
    }

    private static int entry(int index) {
        return Exec.Buffer.DWORDS + index * Exec.Entry.DWORDS;
    }
}
