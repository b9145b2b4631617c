package org.cruller.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The help and completion of {@code run}. The launcher script carries that command out, so that it costs no JVM. */
@Command(
        name = "run",
        customSynopsis = "cruller run [OPTIONS] -- COMMAND [ARGUMENT...]",
        description = {
            "Runs a program with Cruller as its only OpenCL platform.",
            "Signals, streams and the exit status pass through.",
            ""
        })
final class RunHelp {
    @Option(
            names = "--perf",
            arity = "0..1",
            paramLabel = "LEVEL",
            description = "At exit, print kernel times: 1 for a summary (the default), 2 for details.")
    int perfLevel;

    @Option(
            names = "--profile",
            paramLabel = "KERNEL[:MODE[:LINES]]",
            description = "At exit, print where a kernel ('*' for all) spent its time: mode 1 by line, 2 with the"
                    + " source (the default), 3 with each thread's log.")
    @Nullable
    String profile;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Write a page with a timeline, kernel times, and each source line's time and divergence.")
    @Nullable
    Path report;

    @Option(
            names = "--check",
            description = "Find races, uninitialised values, leaks and more, and then exit with 66 in place of 0.")
    boolean checks;

    @Option(names = "--findings", paramLabel = "FILE", description = "Check, and write the findings as JSON.")
    @Nullable
    Path findings;

    @Option(
            names = "--suppress",
            paramLabel = "[KERNEL:]KIND",
            description = "Leave out such findings, as in blur:race or leak.")
    @Nullable
    String suppression;

    @Option(names = "--log-errors", description = "Say on stderr why each failed OpenCL call failed.")
    boolean logsErrors;

    @Mixin
    EmulatorOptions emulator = new EmulatorOptions();

    @Option(names = "--gen9", description = "Build kernels with Intel's ocloc, as real Gen9 code.")
    boolean buildsGen9Code;

    @Option(names = "--device", paramLabel = "PATH", description = "Do that on a render node, not on the emulator.")
    @Nullable
    Path device;

    @Option(names = "--remote", paramLabel = "HOST:PORT", description = "Use a device of 'cruller serve'.")
    @Nullable
    String remote;
}
