package org.cruller.runtime;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the program's callbacks in order on a thread of their own, so that they may take the program's locks or wait
 * for commands without stopping any queue.
 */
final class Callbacks {
    private static final int IDLE_SECONDS = 1;

    private @Nullable ThreadPoolExecutor executor;

    synchronized void post(Runnable callback) {
        if (executor == null) {
            executor = new ThreadPoolExecutor(
                    0,
                    1,
                    IDLE_SECONDS,
                    TimeUnit.SECONDS,
                    new LinkedBlockingQueue<>(),
                    Thread.ofPlatform().name("cruller-callbacks").daemon().factory());
        }
        executor.execute(callback);
    }

    /** Runs a callback here. What it throws is reported, and does not disturb the runtime. */
    static void run(Runnable callback) {
        try {
            callback.run();
        } catch (Throwable thrown) {
            reportUncaught(thrown);
        }
    }

    static void reportUncaught(Throwable thrown) {
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
    }
}
