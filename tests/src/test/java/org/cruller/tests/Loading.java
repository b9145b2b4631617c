package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The ways in which Cruller comes into a program. */
enum Loading {
    /** Under {@code cruller run}. */
    LAUNCHER,

    /** Through the system's ICD loader, with nothing preloaded. */
    SYSTEM_LOADER;

    static final Path SYSTEM_LIBRARY = Path.of("/usr/lib/x86_64-linux-gnu/libOpenCL.so.1");

    ProcessBuilder command(Object program, Object... arguments) {
        ProcessBuilder command = Run.command(program, arguments);
        if (this == LAUNCHER) {
            command.command().addAll(0, List.of(Run.LAUNCHER, "run", "--"));
        } else {
            assumeTrue(Files.exists(SYSTEM_LIBRARY), "No OpenCL loader is installed");
            command.environment().put("OCL_ICD_VENDORS", register(Path.of("target/vendors")));
        }
        return command;
    }

    Run run(Object program, Object... arguments) {
        return Run.of(command(program, arguments));
    }

    /** In each way of loading. */
    static void assertEndsQuietly(int status, Object program, Object... arguments) {
        for (Loading loading : values()) {
            assertThat(loading.run(program, arguments)).as("%s", loading).isEqualTo(new Run(status, "", ""));
        }
    }

    /** Makes Cruller one of the vendors in a folder, and gives the folder's full path. */
    static String register(Path vendors) {
        try {
            Files.createDirectories(vendors);
            Files.writeString(vendors.resolve("cruller.icd"), Run.DIST.resolve("opencl/libcruller.so") + "\n");
            return vendors.toAbsolutePath().toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
