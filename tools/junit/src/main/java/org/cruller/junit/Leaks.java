package org.cruller.junit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.cruller.emulator.watch.Call;
import org.cruller.runtime.Context;
import org.cruller.runtime.RuntimeListener;

/** Follows what is alive. Every OpenCL object holds its context, so one that is forgotten shows there. */
final class Leaks implements RuntimeListener {
    /** An object with a destructor callback, or with work in flight, goes on another thread. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** The driver's objects, each with the call that made it. */
    private final Map<String, Call> open = new LinkedHashMap<>();

    private int contexts;

    @Override
    public synchronized void contextCreated(Context context) {
        contexts++;
    }

    @Override
    public synchronized void contextDestroyed(Context context) {
        contexts--;
        notifyAll();
    }

    synchronized void note(Call call) {
        if (call.name().equals("Driver.close")) {
            open.clear();
            contexts = 0;
        } else if (call.name().endsWith(".close")) {
            open.remove(call.target());
            notifyAll();
        } else if (call.isCallback() && call.result().matches("[a-z]+#\\d+")) {
            open.putIfAbsent(call.result(), call);
        }
    }

    /** A line for each leak, once what is on its way out has gone. */
    synchronized List<String> settle() {
        long end = System.nanoTime() + PATIENCE_NANOS;
        try {
            for (long left; (contexts > 0 || !open.isEmpty()) && (left = end - System.nanoTime()) > 0; ) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        List<String> leaks = new ArrayList<>();
        if (contexts > 0) {
            leaks.add("leak: " + contexts + " context(s) never released, or held by an object that was not");
        }
        open.values().forEach(made -> leaks.add("leak: never closed: " + made));
        return leaks;
    }
}
