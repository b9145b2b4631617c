package org.cruller.emulator;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers things from 1, and uses freed numbers again as the kernel does. Not thread-safe. */
final class Handles<T> {
    private final List<@Nullable T> things = new ArrayList<>();
    private final ArrayDeque<Integer> freed = new ArrayDeque<>();

    int add(T thing) {
        if (freed.isEmpty()) {
            things.add(thing);
            return things.size();
        }
        int handle = freed.pop();
        things.set(handle - 1, thing);
        return handle;
    }

    @Nullable
    T get(int handle) {
        return handle > 0 && handle <= things.size() ? things.get(handle - 1) : null;
    }

    @Nullable
    T remove(int handle) {
        T thing = get(handle);
        if (thing != null) {
            things.set(handle - 1, null);
            freed.push(handle);
        }
        return thing;
    }

    List<T> removeAll() {
        List<T> all = new ArrayList<>();
        for (T thing : things) {
            if (thing != null) {
                all.add(thing);
            }
        }
        things.clear();
        freed.clear();
        return all;
    }
}
