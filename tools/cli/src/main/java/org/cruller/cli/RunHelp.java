package org.cruller.cli;

import picocli.CommandLine.Command;

/** The help of {@code run}. The launcher script carries that command out, so that it costs no JVM. */
@Command(
        name = "run",
        customSynopsis = "cruller run [--perf[=LEVEL]] [--log-errors] -- COMMAND [ARGUMENT...]",
        description = {
            "Runs a program with Cruller as its only OpenCL platform.",
            "Signals, streams and the exit status pass through.",
            "",
            "      --perf[=LEVEL]  At exit, print kernel times: 1 for a summary (the",
            "                        default), 2 for details.",
            "      --log-errors    Say on stderr why each failed OpenCL call failed."
        })
final class RunHelp {}
