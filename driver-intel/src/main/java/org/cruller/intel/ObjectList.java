package org.cruller.intel;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The objects that a launch uses, each once and with a reference held. */
final class ObjectList {
    private static final int LONGEST_SCAN = 32;

    private final BufferManager manager;
    private final List<BufferObject> objects = new ArrayList<>();

    /** Those past {@link #LONGEST_SCAN}. */
    private final Set<BufferObject> later = new HashSet<>();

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

    int size() {
        return objects.size();
    }

    BufferObject get(int index) {
        return objects.get(index);
    }

    void releaseAll() {
        for (int i = 0; i < objects.size(); i++) {
            manager.release(objects.get(i));
        }
        objects.clear();
        later.clear();
    }
}
