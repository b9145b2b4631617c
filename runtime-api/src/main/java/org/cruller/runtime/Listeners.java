package org.cruller.runtime;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cruller.runtime.driver.ExecutionTimes;

/** A device's listeners. One that throws is reported, and disturbs neither the others nor the runtime. */
final class Listeners {
    enum ContextChange {
        CREATED,
        DESTROYED
    }

    private final List<RuntimeListener> all = new CopyOnWriteArrayList<>();
    private final List<RuntimeListener> launchObservers = new CopyOnWriteArrayList<>();

    void add(RuntimeListener listener) {
        all.add(listener);
        if (listener.observesLaunches()) {
            launchObservers.add(listener);
        }
    }

    void remove(RuntimeListener listener) {
        all.remove(listener);
        launchObservers.remove(listener);
    }

    boolean observeLaunches() {
        return !launchObservers.isEmpty();
    }

    void contextChanged(Context context, ContextChange change) {
        for (RuntimeListener listener : all) {
            if (change == ContextChange.CREATED) {
                Callbacks.run(() -> listener.contextCreated(context));
            } else {
                Callbacks.run(() -> listener.contextDestroyed(context));
            }
        }
    }

    void launchCompleted(Context context, EnqueueData.Launch launch, ExecutionTimes times) {
        for (RuntimeListener listener : launchObservers) {
            Callbacks.run(() -> listener.launchCompleted(context, launch.kernelName(), launch.buildOptions(), times));
        }
    }

    void processExiting() {
        for (RuntimeListener listener : all) {
            Callbacks.run(listener::processExiting);
        }
    }
}
