package org.cruller.cli;

import picocli.CommandLine.Command;

/** The help of {@code run}. The launcher script carries that command out, so that it costs no JVM. */
@Command(
        name = "run",
        customSynopsis = "cruller run [OPTIONS] -- COMMAND [ARGUMENT...]",
        description = {
            "Runs a program with Cruller as its only OpenCL platform.",
            "Signals, streams and the exit status pass through.",
            "",
            "      --perf[=LEVEL]  At exit, print kernel times: 1 for a summary (the",
            "                        default), 2 for details.",
            "      --profile KERNEL[:MODE[:LINES]]",
            "                      At exit, print where a kernel ('*' for all) spent its",
            "                        time: mode 1 by line, 2 with the source (the",
            "                        default), 3 with each thread's log.",
            "      --trace FILE    Write a Chrome trace of calls, builds and commands.",
            "      --report FILE   Write a page with a timeline, kernel times, and each",
            "                        source line's time and divergence.",
            "      --gen9          Build kernels with Intel's ocloc, as real Gen9 code.",
            "      --device PATH   Do that on a render node, not on the emulator.",
            "      --log-errors    Say on stderr why each failed OpenCL call failed.",
            "      --check         Find races, uninitialised values, leaks and more, and",
            "                        then exit with 66 in place of 0.",
            "      --findings FILE Check, and write the findings as JSON.",
            "      --suppress [KERNEL:]KIND",
            "                      Leave out such findings, as in blur:race or leak.",
            "      --log-driver[=FILE]",
            "                      Log each callback and ioctl, on stderr or in FILE.",
            "      --repeatable    Finish each command at its enqueue and log no times,",
            "                        so that two logs can be compared with diff.",
            "      --dump-batches DIR",
            "                      Save each submission, for 'cruller batch'.",
            "      --fault SPEC    Make the device fail, as in alloc=ENOMEM@3 or hang@2;",
            "                        see docs/faults.md.",
            "      --remote HOST:PORT",
            "                      Use a device of 'cruller serve'.",
            "      --timeout SECONDS",
            "                      Stop a kernel that runs for longer, and name it."
        })
final class RunHelp {}
