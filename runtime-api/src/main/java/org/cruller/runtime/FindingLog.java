package org.cruller.runtime;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.cruller.backend.exec.Finding;
import org.jspecify.annotations.Nullable;

/** Where a device's findings go: unless they are suppressed, to its handler and, if one is named, to a JSON file. */
final class FindingLog {
    private static final String SUPPRESS_VARIABLE = "CRULLER_SUPPRESS";
    private static final String FILE_VARIABLE = "CRULLER_FINDINGS";
    private static final String ANY = "*";

    /** @param kind null for any */
    private record Suppression(String kernel, Finding.@Nullable Kind kind) {
        boolean covers(Finding finding) {
            return (kernel.equals(ANY) || kernel.equals(finding.kernel())) && (kind == null || kind == finding.kind());
        }
    }

    private final List<Suppression> suppressions = new ArrayList<>();
    private final @Nullable FindingsFile file;
    private volatile Consumer<Finding> handler = finding -> System.err.println("cruller: " + finding.describe());

    FindingLog(Map<String, String> environment) {
        for (String entry : environment.getOrDefault(SUPPRESS_VARIABLE, "").split(",", -1)) {
            if (!entry.isBlank()) {
                suppressions.add(parse(entry.strip()));
            }
        }
        String path = environment.getOrDefault(FILE_VARIABLE, "");
        file = path.isEmpty() ? null : new FindingsFile(Path.of(path));
    }

    void setHandler(Consumer<Finding> handler) {
        this.handler = handler;
    }

    /** Says whether the finding counts. */
    boolean add(Finding finding) {
        if (suppressions.stream().anyMatch(suppression -> suppression.covers(finding))) {
            return false;
        }
        Callbacks.run(() -> handler.accept(finding));
        if (file != null) {
            Callbacks.run(() -> file.add(finding));
        }
        return true;
    }

    private static Suppression parse(String entry) {
        String[] parts = entry.split(":", -1);
        String label = parts[parts.length - 1].strip();
        String kernel = parts.length == 1 ? ANY : parts[0].strip();
        Finding.Kind kind = Arrays.stream(Finding.Kind.values())
                .filter(known -> known.label().equalsIgnoreCase(label))
                .findAny()
                .orElse(null);
        if (parts.length > 2 || kernel.isEmpty() || (kind == null && !label.equals(ANY))) {
            throw new OpenClException(
                    ErrorCode.DEVICE_NOT_AVAILABLE,
                    SUPPRESS_VARIABLE + " has '" + entry + "', and takes [KERNEL:]KIND, where KIND is * or one of "
                            + Arrays.stream(Finding.Kind.values())
                                    .map(Finding.Kind::label)
                                    .collect(Collectors.joining(", ")));
        }
        return new Suppression(kernel, kind);
    }
}
