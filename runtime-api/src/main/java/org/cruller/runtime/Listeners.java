package org.cruller.runtime;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.ProfilingInfo;
import org.cruller.backend.profiling.ProfiledKernel;
import org.cruller.runtime.driver.ExecutionTimes;
import org.jspecify.annotations.Nullable;

/** A device's listeners. One that throws is reported, and disturbs neither the others nor the runtime. */
final class Listeners {
    private final Scheduler scheduler;
    private final List<RuntimeListener> all = new CopyOnWriteArrayList<>();
    private final List<RuntimeListener> launchObservers = new CopyOnWriteArrayList<>();
    private final List<RuntimeListener> commandObservers = new CopyOnWriteArrayList<>();
    private volatile boolean observeCommands;
    private volatile @Nullable Long hostAhead;

    /** Registered only while there are listeners, so that a closed device is not kept until the JVM exits. */
    private @Nullable Thread shutdownHook;

    Listeners(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    synchronized void add(RuntimeListener listener) {
        if (listener.observesLaunches()) {
            launchObservers.add(listener);
        }
        if (listener.observesCommands()) {
            commandObservers.add(listener);
            observeCommands = true;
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
            commandObservers.remove(listener);
            observeCommands = !commandObservers.isEmpty();
            Callbacks.run(listener::detach);
        }
        if (all.isEmpty() && shutdownHook != null) {
            changeHooks(shutdownHook, false);
            shutdownHook = null;
        }
    }

    synchronized void detachAll() {
        if (!all.isEmpty()) {
            scheduler.endFinished();
        }
        for (RuntimeListener listener : all) {
            remove(listener);
        }
    }

    boolean observeLaunches() {
        return observeCommands || !launchObservers.isEmpty();
    }

    boolean observeCommands() {
        return observeCommands;
    }

    /** What to add to the device's time to get the host's. Measured once, so that all commands shift alike. */
    long hostAhead(Device device) {
        Long ahead = hostAhead;
        if (ahead == null) {
            ahead = Long.MAX_VALUE;
            // A delay between the two readings only adds to the difference.
            for (int attempt = 0; attempt < 8; attempt++) {
                ahead = Math.min(ahead, -device.driver().timestamp() + System.nanoTime());
            }
            hostAhead = ahead;
        }
        return ahead;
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

    void programBuilt(Program program, long start) {
        long end = System.nanoTime();
        for (RuntimeListener listener : all) {
            Callbacks.run(() -> listener.programBuilt(program, start, end));
        }
    }

    /** The kernel with the probes that listeners want. Null if they want none. */
    @Nullable
    ProfiledKernel instrument(Program program, String name, byte[] image) {
        try {
            ProfilingInfo wanted = null;
            for (RuntimeListener listener : all) {
                ProfilingInfo own = listener.profilingOf(name);
                wanted = own == null ? wanted : wanted == null ? own : wanted.union(own);
            }
            if (wanted == null) {
                return null;
            }
            ProfiledKernel kernel = ProfiledKernel.of(image, wanted);
            for (RuntimeListener listener : all) {
                Callbacks.run(() -> listener.kernelInstrumented(program, kernel));
            }
            return kernel;
        } catch (IrException e) {
            System.err.println("cruller: kernel " + name + " runs without probes, since with them " + e.getMessage());
        } catch (RuntimeException thrown) {
            Callbacks.reportUncaught(thrown);
        }
        return null;
    }

    void profileStored(LaunchProfile profile) {
        for (RuntimeListener listener : all) {
            Callbacks.run(() ->
                    listener.profileStored(profile.kernel(), profile.buffer().map()));
        }
    }

    void commandEnded(EndedCommand command) {
        for (RuntimeListener listener : commandObservers) {
            Callbacks.run(() -> listener.commandEnded(command));
        }
    }

    void callReturned(String function, long start, int status) {
        long end = System.nanoTime();
        for (RuntimeListener listener : commandObservers) {
            Callbacks.run(() -> listener.callReturned(function, start, end, status));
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
