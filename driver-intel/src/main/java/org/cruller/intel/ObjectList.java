package org.cruller.intel;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cruller.intel.drm.Exec;
import org.cruller.intel.gen9.GpuAddress;

/** The objects that a launch uses, each once and with a reference held. */
final class ObjectList {
    private static final int LONGEST_SCAN = 32;

    private final BufferManager manager;
    private final List<BufferObject> objects = new ArrayList<>();

    /** Those past {@link #LONGEST_SCAN}. */
    private final Set<BufferObject> later = new HashSet<>();

    private MemorySegment entries = MemorySegment.NULL;

    ObjectList(BufferManager manager) {
        this.manager = manager;
    }

    void add(BufferObject object) {
        for (int i = Math.min(objects.size(), LONGEST_SCAN) - 1; i >= 0; i--) {
            if (objects.get(i) == object) {
                return;
            }
        }
        if (objects.size() < LONGEST_SCAN || later.add(object)) {
            object.references.incrementAndGet();
            objects.add(object);
        }
    }

    /** Points a submission at these objects, followed by the one that holds the batch. */
    void describe(MemorySegment execbuffer, BufferObject batch) {
        int count = objects.size() + 1;
        if (entries.byteSize() < (long) count * Exec.Entry.BYTES) {
            entries = Arena.ofAuto().allocate(2L * count * Exec.Entry.BYTES, Long.BYTES);
        }
        for (int i = 0; i < count; i++) {
            BufferObject object = i < objects.size() ? objects.get(i) : batch;
            long entry = (long) i * Exec.Entry.BYTES;
            int range = object.usesFullRange ? Exec.Entry.SUPPORTS_48B_ADDRESS : 0;
            Exec.Entry.HANDLE.set(entries, entry, object.handle);
            Exec.Entry.OFFSET.set(entries, entry, GpuAddress.canonical(object.gpuAddress));
            Exec.Entry.FLAGS.set(entries, entry, Exec.Entry.PINNED | range);
        }
        Exec.Buffer.BUFFERS_PTR.set(execbuffer, entries.address());
        Exec.Buffer.BUFFER_COUNT.set(execbuffer, count);
    }

    void releaseAll() {
        for (int i = 0; i < objects.size(); i++) {
            manager.release(objects.get(i));
        }
        objects.clear();
        later.clear();
    }
}
