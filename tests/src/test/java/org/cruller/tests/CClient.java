package org.cruller.tests;

import java.nio.file.Path;
import java.util.List;

/** Builds the programs of src/test/c. */
final class CClient {
    private CClient() {}

    static Path build(String name, String... options) {
        return build(name, List.of(Run.DIST.resolve("opencl/libOpenCL.so.1").toString()), options);
    }

    /** Links it to no OpenCL library. */
    static Path buildAlone(String name, String... options) {
        return build(name, List.of(), options);
    }

    private static Path build(String name, List<String> libraries, String... options) {
        Path program =
                Path.of("target", "client-" + name + String.join("", options)).toAbsolutePath();
        ProcessBuilder compiler = Run.command(
                "cc",
                "-Wall",
                "-Werror",
                "-pthread",
                "-I" + Run.ROOT.resolve("tools/icd/src/client"),
                "src/test/c/" + name + ".c",
                "-o",
                program);
        compiler.command().addAll(libraries);
        compiler.command().addAll(List.of(options));
        Run.of(compiler).cleanOutput();
        return program;
    }

    static Run run(String name) {
        return Run.cruller("run", "--", build(name));
    }
}
