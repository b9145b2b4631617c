package org.cruller.perf;

import static java.util.stream.Collectors.joining;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.WeakHashMap;
import org.cruller.backend.ir.ProfilingInfo;
import org.cruller.backend.profiling.ProfiledKernel;
import org.cruller.runtime.Device;
import org.cruller.runtime.Program;
import org.cruller.runtime.RuntimeListener;
import org.jspecify.annotations.Nullable;

/** Profiles kernels line by line. A kernel gets its probes when its program first makes it, so start this earlier. */
public sealed class LineProfiler implements RuntimeListener permits LineReport {
    private static final int MOST_NAMES_SHOWN = 20;

    private final LineSelection selection;
    private final Set<String> namesSeen = new TreeSet<>();
    private final Map<KernelSamples.Identity, KernelSamples> kernels = new LinkedHashMap<>();
    private final Map<ProfiledKernel, KernelSamples> live = new WeakHashMap<>();

    LineProfiler(LineSelection selection) {
        this.selection = selection;
    }

    /**
     * Makes a profiler and {@linkplain Device#addListener adds} it to a device.
     *
     * @param selection as {@code OCL_PROFILING_LINES} takes it, such as {@code saxpy:2:3,5,9}
     * @throws IllegalArgumentException if that is malformed
     */
    public static LineProfiler start(Device device, String selection) {
        LineProfiler profiler = new LineProfiler(LineSelection.parse(selection));
        device.addListener(profiler);
        return profiler;
    }

    /** The kernels that have run so far, in the order in which they were made. */
    public final synchronized List<KernelProfile> profiles() {
        return kernels.values().stream()
                .map(KernelSamples::profile)
                .filter(Objects::nonNull)
                .toList();
    }

    /** What was asked for and has not been found: kernels, launches of them, and code at their lines. */
    public final synchronized List<String> warnings() {
        Set<String> warnings = new LinkedHashSet<>();
        List<String> launched = profiles().stream().map(KernelProfile::name).toList();
        List<String> asked = new ArrayList<>(selection.byKernel().keySet());
        asked.remove(LineSelection.ANY_KERNEL);
        for (String name : asked) {
            if (!namesSeen.contains(name)) {
                warnings.add("there is no kernel '" + name + "' to profile; the program made " + namesMade());
            } else if (selection.of(name) != null && !launched.contains(name)) {
                warnings.add("kernel '" + name + "' has no profile, because it has not run");
            }
        }
        for (KernelSamples kernel : kernels.values()) {
            for (int line : kernel.linesWithoutCode()) {
                warnings.add("kernel '" + kernel.name() + "' has no code at line " + line
                        + ": the line is empty, is not in the kernel, or was optimised away");
            }
        }
        return List.copyOf(warnings);
    }

    @Override
    public final synchronized @Nullable ProfilingInfo profilingOf(String kernelName) {
        namesSeen.add(kernelName);
        LineSelection.Choice choice = selection.of(kernelName);
        return choice == null ? null : choice.probes();
    }

    @Override
    public final void kernelInstrumented(Program program, ProfiledKernel kernel) {
        String name = kernel.info().name();
        LineSelection.Choice choice = selection.of(name);
        if (choice != null) {
            KernelSamples.Identity identity =
                    new KernelSamples.Identity(name, program.buildOptions(), program.source(), kernel.points());
            synchronized (this) {
                live.put(kernel, kernels.computeIfAbsent(identity, _ -> new KernelSamples(identity, choice)));
            }
        }
    }

    @Override
    public final synchronized void profileStored(ProfiledKernel kernel, MemorySegment buffer) {
        KernelSamples samples = live.get(kernel);
        if (samples != null) {
            samples.add(kernel, buffer);
        }
    }

    private String namesMade() {
        String more = namesSeen.size() > MOST_NAMES_SHOWN ? " and others" : "";
        return namesSeen.isEmpty()
                ? "none"
                : namesSeen.stream().limit(MOST_NAMES_SHOWN).collect(joining(", ", "", more));
    }
}
