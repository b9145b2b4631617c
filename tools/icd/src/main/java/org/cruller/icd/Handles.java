package org.cruller.icd;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Event;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.Resource;
import org.jspecify.annotations.Nullable;

/**
 * Gives objects the addresses that the host knows them by. Each is a slot in the C library's pool, holding the dispatch
 * table as a loader expects. Any other value is found to be no handle without being followed.
 */
final class Handles {
    /** A freed slot waits behind this many others, so that a use after release gets an error, not a newer object. */
    static final int QUARANTINE = 4096;

    private final Library library;
    private final ArrayDeque<Handle> freed = new ArrayDeque<>();
    private int used;

    /** Read with no lock: a host that passes a handle to another thread orders that itself. */
    private volatile @Nullable Object[] objects = new Object[256];

    Handles(Library library) {
        this.library = library;
    }

    /** The handle of an object that the host has been given, or 0 for null. */
    static long of(@Nullable Resource resource) {
        return resource != null && resource.attachment() instanceof Handle handle ? handle.address() : 0;
    }

    /** The property list that an object was made with, its terminator included. Empty if there was none. */
    static long[] propertiesOf(Resource resource) {
        return resource.attachment() instanceof Handle handle ? handle.properties : PropertyList.NONE;
    }

    /** Gives a handle that lasts as long as the process. The C library counts on the platform having the first. */
    long addPermanent(Object object) {
        return take(object, PropertyList.NONE).address();
    }

    /** Gives a handle that lasts until the object is destroyed. If there is none left, it releases the object. */
    long add(Resource resource, long[] properties) {
        try {
            Handle handle = take(resource, properties);
            resource.attach(handle);
            if (resource instanceof Event event) {
                // The host may ask an event for its queue and context, so their handles must outlast its own.
                Resource origin = Objects.requireNonNullElse(event.queue(), event.context());
                origin.hold();
                handle.held = origin;
            }
            resource.onDestroy(handle);
            return handle.address();
        } catch (OpenClException e) {
            resource.close();
            throw e;
        }
    }

    /** The object behind a handle. Throws {@code invalid} if there is none of that type. */
    <T> T get(long handle, Class<T> type, ErrorCode invalid) {
        Object object = objectAt(handle);
        if (!type.isInstance(object)) {
            throw new OpenClException(
                    invalid, "0x" + Long.toHexString(handle) + " is not the handle of a live " + type.getSimpleName());
        }
        return type.cast(object);
    }

    /** Lets the host release this object once more after it has gone. Until then its slot is not used again. */
    static void expectExtraRelease(Resource resource) {
        if (resource.attachment() instanceof Handle handle) {
            handle.expectsExtraRelease = true;
        }
    }

    /** Says whether this was the {@linkplain #expectExtraRelease extra release} of an object. */
    synchronized boolean takeExtraRelease(long address) {
        if (!(objectAt(address) instanceof Handle remains)) {
            return false;
        }
        remains.expectsExtraRelease = false;
        remains.run();
        return true;
    }

    /** All that have a handle now. */
    synchronized List<Resource> resources() {
        List<Resource> resources = new ArrayList<>();
        for (Object object : objects) {
            if (object instanceof Resource resource) {
                resources.add(resource);
            }
        }
        return resources;
    }

    private @Nullable Object objectAt(long address) {
        @Nullable Object[] table = objects;
        // Rotating turns a misaligned address into a slot far out of range.
        long slot = Long.rotateRight(address - library.handlePool(), 3);
        return slot >= 0 && slot < table.length ? table[(int) slot] : null;
    }

    private synchronized Handle take(Object object, long[] properties) {
        boolean exhausted = used == library.handleCapacity();
        if (exhausted && freed.isEmpty()) {
            throw new OpenClException(ErrorCode.OUT_OF_RESOURCES, "All " + used + " handles are in use");
        }
        int slot = exhausted || freed.size() > QUARANTINE ? freed.removeFirst().slot : newSlot();
        objects[slot] = object;
        return new Handle(slot, properties);
    }

    private int newSlot() {
        if (used == objects.length) {
            objects = Arrays.copyOf(objects, 2 * used);
        }
        Host.setWord(library.handlePool(), used, library.dispatchTable());
        return used++;
    }

    /** Running it frees its slot. */
    private final class Handle implements Runnable {
        private final int slot;
        private final long[] properties;
        private @Nullable Resource held;
        private boolean expectsExtraRelease;

        Handle(int slot, long[] properties) {
            this.slot = slot;
            this.properties = properties;
        }

        long address() {
            return library.handlePool() + (long) slot * Long.BYTES;
        }

        @Override
        public void run() {
            synchronized (Handles.this) {
                objects[slot] = expectsExtraRelease ? this : null;
                if (!expectsExtraRelease) {
                    freed.addLast(this);
                }
            }
            if (held != null) {
                held.drop();
                held = null;
            }
        }
    }
}
