package org.cruller.runtime;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cruller.runtime.driver.ExecutionTimes;
import org.jspecify.annotations.Nullable;

/** A device's listeners. One that throws is reported, and disturbs neither the others nor the runtime. */
final class Listeners {
    private final Scheduler scheduler;
    private final List<RuntimeListener> all = new CopyOnWriteArrayList<>();
    private final List<RuntimeListener> launchObservers = new CopyOnWriteArrayList<>();

    /** Registered only while there are listeners, so that a closed device is not kept until the JVM exits. */
    private @Nullable Thread shutdownHook;

    Listeners(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    synchronized void add(RuntimeListener listener) {
        if (listener.observesLaunches()) {
            launchObservers.add(listener);
        }
        all.add(listener);
        if (shutdownHook == null) {
            shutdownHook = new Thread(this::detachAll, "cruller-exit");
            changeHooks(shutdownHook, true);
        }
    }

    /** The lock is held over the report, so that a second way of exiting waits until it is whole. */
    synchronized void remove(RuntimeListener listener) {
        if (all.remove(listener)) {
            launchObservers.remove(listener);
            Callbacks.run(listener::detach);
        }
        if (all.isEmpty() && shutdownHook != null) {
            changeHooks(shutdownHook, false);
            shutdownHook = null;
        }
    }

    synchronized void detachAll() {
        if (observeLaunches()) {
            scheduler.endFinished();
        }
        for (RuntimeListener listener : all) {
            remove(listener);
        }
    }

    boolean observeLaunches() {
        return !launchObservers.isEmpty();
    }

    void contextCreated(Context context) {
        for (RuntimeListener listener : all) {
            Callbacks.run(() -> listener.contextCreated(context));
        }
    }

    void contextDestroyed(Context context) {
        for (RuntimeListener listener : all) {
            Callbacks.run(() -> listener.contextDestroyed(context));
        }
    }

    void launchCompleted(Context context, EnqueueData.Launch launch, ExecutionTimes times) {
        for (RuntimeListener listener : launchObservers) {
            try {
                listener.launchCompleted(context, launch.kernelName(), launch.buildOptions(), times);
            } catch (Throwable thrown) {
                Callbacks.reportUncaught(thrown);
            }
        }
    }

    private static void changeHooks(Thread hook, boolean add) {
        try {
            if (add) {
                Runtime.getRuntime().addShutdownHook(hook);
            } else {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        } catch (IllegalStateException alreadyExiting) {
            // The set of hooks is fixed by then, and one that finds no listeners does nothing.
        }
    }
}
