package org.cruller.backend;

/** Builds programs. Thread-safe. */
public interface ProgramCompiler {
    /**
     * Compiles and links OpenCL C.
     *
     * @param options as {@code clBuildProgram} takes them
     */
    CompiledProgram build(String source, String options) throws BuildException;

    /** Opens what {@link CompiledProgram#binary} gave. */
    CompiledProgram load(byte[] binary) throws BuildException;
}
