package org.cruller.icd;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.cruller.backend.exec.Finding;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Device;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Event;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.Memory;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.Resource;
import org.cruller.runtime.RuntimeListener;

/** The checks that only a C host needs: calls that fail through its own fault, and handles that it never releases. */
final class CallChecks implements RuntimeListener {
    private static final Set<ErrorCode> ALSO_MISUSE = EnumSet.of(
            ErrorCode.PROFILING_INFO_NOT_AVAILABLE,
            ErrorCode.MEM_COPY_OVERLAP,
            ErrorCode.IMAGE_FORMAT_MISMATCH,
            ErrorCode.MISALIGNED_SUB_BUFFER_OFFSET);

    // Programs use these to learn what a platform has, or whether a stored binary still suits it.
    private static final Set<EntryPoint> PROBES =
            EnumSet.of(EntryPoint.clGetPlatformInfo, EntryPoint.clGetDeviceInfo, EntryPoint.clCreateSubDevices);

    private final Device device;
    private final Handles handles;
    private final Set<String> reported = ConcurrentHashMap.newKeySet();

    private CallChecks(Device device, Handles handles) {
        this.device = device;
        this.handles = handles;
    }

    /** Also makes any finding of the device's fail the process. */
    static CallChecks install(Device device, Handles handles, Library library) {
        CallChecks checks = new CallChecks(device, handles);
        device.addListener(checks);
        device.setFindingHandler(finding -> {
            System.err.println("cruller: " + finding.describe());
            library.failProcess();
        });
        return checks;
    }

    /** Says whether the failure is a finding, and so needs no other report. */
    boolean failed(EntryPoint call, OpenClException failure) {
        ErrorCode code = failure.code();
        boolean isMisuse = code.value() <= ErrorCode.INVALID_VALUE.value() || ALSO_MISUSE.contains(code);
        if (!isMisuse || code == ErrorCode.INVALID_BINARY || PROBES.contains(call)) {
            return false;
        }
        // A loop fails for the same reason with other sizes and handles.
        String text = call + " failed: " + failure.getMessage();
        if (reported.add(text.replaceAll("\\b(0x\\p{XDigit}+|\\d+)\\b", ""))) {
            device.report(Finding.onHost(Finding.Kind.API_MISUSE, "", text));
        }
        return true;
    }

    @Override
    public void detach() {
        Map<String, List<Resource>> leaks = new TreeMap<>();
        for (Resource resource : handles.resources()) {
            if (resource.referenceCount() > 0) {
                leaks.computeIfAbsent(nounFor(resource), _ -> new ArrayList<>()).add(resource);
            }
        }
        List<Resource> shared = List.copyOf(device.sharedBuffersInUse());
        if (!shared.isEmpty()) {
            leaks.put("shared virtual memory", shared);
        }
        leaks.forEach(this::reportLeak);
    }

    private void reportLeak(String noun, List<Resource> leaked) {
        long bytes = leaked.stream()
                .mapToLong(resource -> resource instanceof Memory memory ? memory.size() : 0)
                .sum();
        String text = "leak: " + leaked.size() + (leaked.size() == 1 ? " object" : " objects") + " never released: "
                + noun + (bytes == 0 ? "" : ", " + bytes + " bytes");
        String kernel = leaked.getFirst() instanceof Kernel first ? first.name() : "";
        device.report(Finding.onHost(Finding.Kind.LEAK, kernel, text));
    }

    private static String nounFor(Resource resource) {
        return switch (resource) {
            case Kernel kernel -> "kernel " + kernel.name();
            case Event event -> "event of CL_COMMAND_" + event.type();
            case CommandQueue _ -> "command queue";
            default -> resource.getClass().getSimpleName().toLowerCase(Locale.ROOT);
        };
    }
}
