package org.cruller.perf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The durations of one context's launches, by kernel name and build options. */
final class ContextSamples {
    private final Map<Map.Entry<String, String>, Durations> variants = new LinkedHashMap<>();

    /** Most launches repeat the one before, and are spared the look-up. */
    private Map.Entry<String, String> lastVariant = Map.entry("", "");

    private @Nullable Durations lastDurations;

    synchronized void add(String kernelName, String buildOptions, long nanos) {
        if (lastDurations == null
                || !lastVariant.getKey().equals(kernelName)
                || !lastVariant.getValue().equals(buildOptions)) {
            lastVariant = Map.entry(kernelName, buildOptions);
            lastDurations = variants.computeIfAbsent(lastVariant, _ -> new Durations());
        }
        lastDurations.add(nanos);
    }

    /** Copies, since launches may go on while they are read. */
    synchronized List<Durations> copiesOf(String kernelName) {
        return variants.entrySet().stream()
                .filter(variant -> variant.getKey().getKey().equals(kernelName))
                .map(variant -> variant.getValue().copy())
                .toList();
    }

    synchronized ContextTimes times(int number) {
        List<ContextTimes.Variant> details = new ArrayList<>();
        Map<String, List<Durations>> byName = new LinkedHashMap<>();
        variants.forEach((key, durations) -> {
            details.add(new ContextTimes.Variant(
                    key.getKey(), key.getValue(), Durations.summarize(List.of(durations)), durations.rounds()));
            byName.computeIfAbsent(key.getKey(), _ -> new ArrayList<>()).add(durations);
        });
        List<ContextTimes.Kernel> kernels = new ArrayList<>();
        byName.forEach((name, parts) -> kernels.add(new ContextTimes.Kernel(name, Durations.summarize(parts))));
        kernels.sort(Comparator.comparingLong(kernel -> -kernel.statistics().total()));
        return new ContextTimes(number, List.copyOf(kernels), List.copyOf(details));
    }
}
