package org.cruller.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * An OpenCL object. It starts with one reference, and is destroyed once it has no reference and no hold. Objects and
 * commands hold what they use, so anything may be closed in any order, with work in flight.
 */
public abstract sealed class Resource implements AutoCloseable
        permits CommandQueue,
                Context,
                DeviceQueue,
                Event,
                Kernel,
                KernelCode,
                Memory,
                Program,
                ProgramScope,
                RequestBuffer,
                Sampler {
    private static final long REFERENCE = 1L << 32;

    /** References in the high half and holds in the low one, so that one step sees both reach zero. */
    private final AtomicLong counts = new AtomicLong(REFERENCE);

    private @Nullable List<Runnable> destroyCallbacks;
    private volatile @Nullable Object attachment;

    Resource() {}

    /** The references that the program owns. Holds are not counted. */
    public final int referenceCount() {
        return (int) (counts.get() >>> 32);
    }

    public final boolean isDestroyed() {
        return counts.get() == 0;
    }

    /** Adds a reference. */
    public final void retain() {
        add(REFERENCE);
    }

    /** Gives up a reference, and throws if there is none. */
    public final void release() {
        if (!tryRelease()) {
            throw releasedError();
        }
    }

    /** Gives up a reference, if there is one. */
    @Override
    public final void close() {
        tryRelease();
    }

    /** Keeps the object alive until {@link #drop}, without changing its {@link #referenceCount}. */
    public final void hold() {
        add(1);
    }

    /** Ends one {@link #hold}. */
    public final void drop() {
        drop(null);
    }

    /**
     * Runs {@code callback} when the object is destroyed, with no lock held. The last one added runs first. They run in
     * the call that releases the object or, if a command outlasts that, on the device's callback thread.
     */
    public final synchronized void onDestroy(Runnable callback) {
        checkAlive();
        List<Runnable> callbacks = destroyCallbacks == null ? new ArrayList<>(2) : destroyCallbacks;
        callbacks.add(callback);
        destroyCallbacks = callbacks;
    }

    /** What a language binding has {@linkplain #attach attached}, such as the object's handle. */
    public final @Nullable Object attachment() {
        return attachment;
    }

    public final void attach(@Nullable Object attachment) {
        this.attachment = attachment;
    }

    /** The error for using an object of this kind that is gone. */
    abstract ErrorCode invalidCode();

    /** The object that this one holds for as long as it lives. */
    abstract @Nullable Resource owner();

    /** Frees what the object has of its own. */
    void free() {}

    /** Called when the last reference goes while something still holds the object. */
    void releasedInUse() {}

    final void checkAlive() {
        if (isDestroyed()) {
            throw releasedError();
        }
    }

    /** Holds all of {@code resources}, or throws and holds none. */
    static void holdAll(List<? extends Resource> resources) {
        for (int i = 0; i < resources.size(); i++) {
            try {
                resources.get(i).hold();
            } catch (OpenClException e) {
                dropAll(resources.subList(0, i), null);
                throw e;
            }
        }
    }

    static void dropAll(List<? extends Resource> resources, @Nullable Callbacks elsewhere) {
        for (int i = 0; i < resources.size(); i++) {
            resources.get(i).drop(elsewhere);
        }
    }

    /** Ends a hold, and leaves any of the program's callbacks to {@code elsewhere} if that is given. */
    final void drop(@Nullable Callbacks elsewhere) {
        if (counts.decrementAndGet() == 0) {
            destroy(elsewhere);
        }
    }

    private void add(long amount) {
        long seen;
        do {
            seen = counts.get();
            if (seen == 0) {
                throw releasedError();
            }
        } while (!counts.compareAndSet(seen, seen + amount));
    }

    private boolean tryRelease() {
        long seen;
        do {
            seen = counts.get();
            if (seen < REFERENCE) {
                return false;
            }
        } while (!counts.compareAndSet(seen, seen - REFERENCE));
        if (seen == REFERENCE) {
            destroy(null);
        } else if (seen < 2 * REFERENCE) {
            releasedInUse();
        }
        return true;
    }

    private void destroy(@Nullable Callbacks elsewhere) {
        try {
            free();
        } catch (Throwable e) {
            // The object is gone whatever the driver says, and this may be a thread that only finished a command.
            Callbacks.reportUncaught(e);
        }
        List<Runnable> callbacks = destroyCallbacks();
        if (callbacks.isEmpty()) {
            dropOwner(elsewhere);
        } else if (elsewhere == null) {
            announceDestruction(callbacks);
        } else {
            elsewhere.post(() -> announceDestruction(callbacks));
        }
    }

    /** The lock lets an {@link #onDestroy} that found the object alive finish first. */
    private synchronized List<Runnable> destroyCallbacks() {
        return destroyCallbacks == null ? List.of() : destroyCallbacks;
    }

    /** The owner goes last, so that its callbacks follow those of all its parts. */
    private void announceDestruction(List<Runnable> callbacks) {
        for (int i = callbacks.size() - 1; i >= 0; i--) {
            Callbacks.run(callbacks.get(i));
        }
        dropOwner(null);
    }

    private void dropOwner(@Nullable Callbacks elsewhere) {
        Resource owner = owner();
        if (owner != null) {
            owner.drop(elsewhere);
        }
    }

    private OpenClException releasedError() {
        return new OpenClException(invalidCode(), "This " + getClass().getSimpleName() + " has been released");
    }
}
