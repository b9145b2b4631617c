package org.cruller.backend;

import java.util.List;
import java.util.Map;
import org.cruller.backend.binary.ProgramObject;

/** Builds programs. Thread-safe. */
public interface ProgramCompiler {
    int MAX_SOURCE_LENGTH = 64 << 20;

    /**
     * Compiles and links OpenCL C.
     *
     * @param options as {@code clBuildProgram} takes them
     */
    CompiledProgram build(String source, String options) throws BuildException;

    /**
     * Compiles OpenCL C that may use what other objects define.
     *
     * @param headers the text of files to include, by name; they come before any on the disk
     */
    ProgramObject compile(String source, String options, Map<String, String> headers) throws BuildException;

    /** Joins objects and libraries into a library.   */
    ProgramObject linkLibrary(List<ProgramObject> objects) throws BuildException;

    /** As {@link #linkLibrary}, into kernels. */
    CompiledProgram link(List<ProgramObject> objects) throws BuildException;

    /** Opens what {@link CompiledProgram#binary} gave. */
    CompiledProgram load(byte[] binary) throws BuildException;
}
