package org.cruller.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code run} and {@code i915} share, for help and completion. The launcher script reads them. */
final class EmulatorOptions {
    @Option(names = "--trace", paramLabel = "FILE", description = "Write a Chrome trace of calls, builds and commands.")
    @Nullable
    Path trace;

    @Option(
            names = "--log-driver",
            arity = "0..1",
            paramLabel = "FILE",
            description = "Log each callback and ioctl, on stderr or in FILE.")
    @Nullable
    Path log;

    @Option(
            names = "--repeatable",
            description = "Finish each command at its enqueue and log no times, so that diff can compare two logs.")
    boolean isRepeatable;

    @Option(names = "--dump-batches", paramLabel = "DIR", description = "Save each submission, for 'cruller batch'.")
    @Nullable
    Path batches;

    @Option(
            names = "--fault",
            paramLabel = "SPEC",
            description = "Make the device fail, as in GEM_CREATE=ENOMEM@3 or hang@2; see docs/faults.md.")
    @Nullable
    String fault;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "Stop a kernel that runs for longer.")
    @Nullable
    String timeout;
}
