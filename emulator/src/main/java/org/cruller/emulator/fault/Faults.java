package org.cruller.emulator.fault;

import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.cruller.emulator.Supervisor;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.drm.Errno;
import org.cruller.runtime.driver.Callback;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.Interceptor;
import org.jspecify.annotations.Nullable;

/** The faults of one device. Any thread may add and remove them while it runs. */
public final class Faults {
    private record Armed(Fault fault, AtomicLong occasions) {}

    private final List<Armed> armed = new CopyOnWriteArrayList<>();
    private final AtomicLong strikes = new AtomicLong();
    volatile boolean isLost;

    public Faults add(Fault fault) {
        armed.add(new Armed(fault, new AtomicLong()));
        return this;
    }

    /** Adds the faults of a {@link FaultSpec}. */
    public Faults add(String spec) {
        FaultSpec.parse(spec).forEach(this::add);
        return this;
    }

    /** Removes all faults, and brings back a lost device. */
    public void clear() {
        armed.clear();
        isLost = false;
    }

    /** How many calls and batches have been failed, stormed or delayed. */
    public long strikes() {
        return strikes.get();
    }

    /** For the faults that name callbacks. */
    public Driver wrap(Driver driver) {
        Interceptor interceptor = this::intercept;
        return interceptor.wrap(driver);
    }

    /** For the faults that name ioctls, and for storms, the memory limit and a lost device. */
    public Drm wrap(Drm node) {
        return new FaultyDrm(node, this);
    }

    /** For the faults of batches, the counter and the order of work-groups. */
    public Supervisor supervisor() {
        return new FaultyEngine(this);
    }

    /** The last one added of a kind that holds all the time. */
    <F extends Fault> @Nullable F standing(Class<F> kind) {
        F found = null;
        for (Armed one : armed) {
            found = kind.isInstance(one.fault) ? kind.cast(one.fault) : found;
        }
        return found;
    }

    /** Counts an occasion for each fault that it suits, and returns the first that strikes. */
    <F extends Fault> @Nullable F strike(Class<F> kind, Predicate<F> suits) {
        F struck = null;
        for (Armed one : armed) {
            if (kind.isInstance(one.fault)
                    && suits.test(kind.cast(one.fault))
                    && one.fault.when().strikes(one.occasions.incrementAndGet())
                    && struck == null) {
                struck = kind.cast(one.fault);
                strikes.incrementAndGet();
            }
        }
        return struck;
    }

    private @Nullable Object intercept(Callback callback) {
        Fault.Fail fail = strike(Fault.Fail.class, fault -> CallNames.matchesCallback(fault.call(), callback.name()));
        if (fail == null) {
            Fault.Shuffle shuffle = callback.name().equals("Driver.shuffleSeed") ? standing(Fault.Shuffle.class) : null;
            return shuffle != null ? OptionalLong.of(shuffle.seed()) : callback.proceed();
        }
        // Nobody can do anything about a failed close, so like close(2) it frees the object all the same.
        if (callback.method().getName().equals("close")) {
            callback.proceed();
        }
        throw Errno.failure("by an injected fault, " + callback.name(), fail.errno());
    }
}
