package org.cruller.perf;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.RuntimeListener;
import org.cruller.runtime.driver.ExecutionTimes;

/**
 * Times each ND-range that is enqueued while it listens, from its start on the device to its end there. A launch counts
 * once its event is complete; one that fails does not.
 */
public sealed class KernelTimer implements RuntimeListener permits ExitReport {
    private final Map<Context, ContextSamples> live = new ConcurrentHashMap<>();
    private final List<ContextSamples> all = new ArrayList<>();

    KernelTimer() {}

    /** Makes a timer and {@linkplain Device#addListener adds} it to a device. */
    public static KernelTimer start(Device device) {
        KernelTimer timer = new KernelTimer();
        device.addListener(timer);
        return timer;
    }

    /** The figures so far. Launches may go on meanwhile, and the device may have been closed. */
    public final KernelTimes times() {
        List<ContextTimes> contexts = new ArrayList<>();
        for (ContextSamples samples : samplesSoFar()) {
            ContextTimes times = samples.times(contexts.size());
            if (!times.kernels().isEmpty()) {
                contexts.add(times);
            }
        }
        return new KernelTimes(List.copyOf(contexts));
    }

    /** The launches so far of all kernels of one name, in all contexts, if there are any. */
    public final Optional<Statistics> statisticsOf(String kernelName) {
        List<Durations> parts = new ArrayList<>();
        for (ContextSamples samples : samplesSoFar()) {
            parts.addAll(samples.copiesOf(kernelName));
        }
        return parts.isEmpty() ? Optional.empty() : Optional.of(Durations.summarize(parts));
    }

    @Override
    public final boolean observesLaunches() {
        return true;
    }

    @Override
    public final void launchCompleted(Context context, String kernelName, String buildOptions, ExecutionTimes times) {
        ContextSamples samples = live.get(context);
        if (samples == null) {
            samples = samplesOf(context);
        }
        samples.add(kernelName, buildOptions, Math.max(0, times.end() - times.start()));
    }

    @Override
    public final void contextDestroyed(Context context) {
        live.remove(context);
    }

    private synchronized ContextSamples samplesOf(Context context) {
        ContextSamples samples = live.get(context);
        if (samples == null) {
            samples = new ContextSamples();
            live.put(context, samples);
            all.add(samples);
        }
        return samples;
    }

    private synchronized List<ContextSamples> samplesSoFar() {
        return List.copyOf(all);
    }
}
