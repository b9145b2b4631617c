package org.cruller.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Has the subjects take turns at each row, checks that their results agree, and keeps their times. */
final class Comparison {
    private static final double MICROSECOND = 1e3;
    private static final double MILLISECOND = 1e6;

    private final List<Subject> subjects;
    private final Table kernels;
    private final Table builds;
    private final Table calls;
    private final Table transfers;
    private final Set<String> problems = new LinkedHashSet<>();
    private boolean hasFailed;

    Comparison(List<Subject> subjects) {
        this.subjects = subjects;
        List<Table.Column> columns = subjects.stream()
                .map(subject -> new Table.Column(subject.name(), subject.isPeer()))
                .toList();
        kernels = new Table("Kernel (µs)", MICROSECOND, columns);
        builds = new Table("Build and first launch (ms)", MILLISECOND, columns);
        calls = new Table("Call (µs)", MICROSECOND, columns);
        transfers = new Table("Transfer (ms)", MILLISECOND, columns);
    }

    void measure(String row, Path file, Workload workload) {
        Digest expected = null;
        for (int i = 0; i < subjects.size(); i++) {
            Measurement measured = ask(i, row, file.toUri().toASCIIString());
            if (measured != null && i == 0) {
                expected = measured.result();
            } else if (measured != null
                    && expected != null
                    && !measured.result().agreesWith(expected, workload.tolerance())) {
                problems.add(row + ": " + subjects.get(i).name() + " and "
                        + subjects.getFirst().name() + " give different results");
                hasFailed = true;
                measured = null;
            }
            kernels.record(row, i, measured == null ? Table.FAILED : measured.nanos());
            builds.record(row, i, measured == null ? Table.FAILED : measured.firstNanos());
        }
    }

    void measure(HostCall call) {
        for (int i = 0; i < subjects.size(); i++) {
            Measurement measured = ask(i, call.label, call.name());
            (call.isTransfer() ? transfers : calls)
                    .record(call.label, i, measured == null ? Table.FAILED : measured.nanos());
        }
    }

    String tables() {
        return kernels.format() + builds.format() + calls.format() + transfers.format();
    }

    /** Failures, and results that differ. */
    Set<String> problems() {
        return problems;
    }

    /** Whether results differed or Cruller could not run something. A peer may just lack a feature. */
    boolean hasFailed() {
        return hasFailed;
    }

    private @Nullable Measurement ask(int subject, String row, String request) {
        try {
            return subjects.get(subject).measure(request);
        } catch (IOException e) {
            problems.add(row + ": " + subjects.get(subject).name() + " failed: " + e.getMessage());
            hasFailed |= !subjects.get(subject).isPeer();
            return null;
        }
    }
}
