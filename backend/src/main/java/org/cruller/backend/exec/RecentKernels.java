package org.cruller.backend.exec;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The kernels that a loader has used last. One that is dropped may still be running, so its machine code is unloaded by
 * the garbage collector. Not thread-safe.
 */
final class RecentKernels<K, V> {
    private static final int MOST_KEPT = 512;
    private static final int MOST_DROPPED = 256;

    private final LinkedHashMap<K, V> kept = new LinkedHashMap<>(16, 0.75f, true);
    private final ArrayDeque<WeakReference<V>> dropped = new ArrayDeque<>();

    @Nullable
    V get(K key) {
        return kept.get(key);
    }

    void put(K key, V kernel) {
        V replaced = kept.put(key, kernel);
        if (replaced != null) {
            drop(replaced);
        } else if (kept.size() > MOST_KEPT) {
            drop(kept.pollFirstEntry().getValue());
        }
    }

    private void drop(V kernel) {
        dropped.addLast(new WeakReference<>(kernel));
        // The collector does not see the code's mappings, and a process runs out of those before a large heap fills.
        if (dropped.size() > MOST_DROPPED && !dropped.removeFirst().refersTo(null)) {
            dropped.clear();
            System.gc();
        }
    }
}
