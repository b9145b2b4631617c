package org.cruller.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.binary.ProgramObject;
import org.cruller.backend.frontend.ClangCompiler;
import org.jspecify.annotations.Nullable;

/** OpenCL C source or a binary, and the result of its last build, compilation or link. */
public final class Program extends Resource {
    /** OpenCL's {@code cl_build_status}. */
    public enum BuildStatus {
        SUCCESS(0),
        NONE(-1),
        ERROR(-2),
        IN_PROGRESS(-3);

        private final int value;

        BuildStatus(int value) {
            this.value = value;
        }

        /** The C API's constant. */
        public int value() {
            return value;
        }
    }

    /** OpenCL's {@code cl_program_binary_type}. */
    public enum BinaryType {
        NONE(0),
        COMPILED_OBJECT(1),
        LIBRARY(2),
        EXECUTABLE(4);

        private final int value;

        BinaryType(int value) {
            this.value = value;
        }

        /** The C API's constant. */
        public int value() {
            return value;
        }
    }

    private final Context context;
    private final @Nullable String source;
    private @Nullable ProgramCode code;
    private @Nullable ProgramObject object;
    private BuildStatus status = BuildStatus.NONE;
    private String options = "";
    private String log = "";
    private int liveKernels;

    /** Whether it was linked or has built-in kernels, and so cannot be built again. */
    private boolean sealed;

    private long buildStart;

    private Program(Context context, @Nullable String source, @Nullable CompiledProgram compiled) {
        this.context = context;
        this.source = source;
        this.code = compiled == null ? null : new ProgramCode(this, compiled);
        context.hold();
    }

    static Program ofSource(Context context, String source) {
        return new Program(context, source, null);
    }

    static Program ofBinary(Context context, byte[] binary) {
        if (binary.length == 0) {
            throw new OpenClException(ErrorCode.INVALID_VALUE, "The binary is empty");
        }
        try {
            if (!ProgramObject.isObject(binary)) {
                return new Program(context, null, context.device().compiler().load(binary));
            }
            ProgramObject object = ProgramObject.read(binary);
            Program program = new Program(context, null, null);
            program.object = object;
            return program;
        } catch (BuildException e) {
            throw new ProgramBuildException(e);
        }
    }

    /** Throws for bad inputs or options, and leaves a failure of the link itself in the status and the log. */
    static Program linked(Context context, String options, List<Program> inputs) {
        if (inputs.isEmpty()) {
            throw new OpenClException(ErrorCode.INVALID_VALUE, "There is no program to link");
        }
        List<ProgramObject> objects = new ArrayList<>();
        for (Program input : inputs) {
            objects.add(input.objectFor(context));
        }
        boolean library;
        try {
            library = ClangCompiler.asksForLibrary(options);
        } catch (BuildException e) {
            throw new ProgramBuildException(e, ErrorCode.INVALID_LINKER_OPTIONS, ErrorCode.LINK_PROGRAM_FAILURE);
        }
        Program program = new Program(context, null, null);
        program.beginBuild(options);
        program.sealed = true;
        try {
            if (library) {
                program.succeed(context.device().compiler().linkLibrary(objects));
            } else {
                program.succeed(context.device().compiler().link(objects));
            }
        } catch (Throwable e) {
            program.fail(e);
        }
        return program;
    }

    static Program ofBuiltInKernels(Context context, List<String> names) {
        Program program = new Program(context, null, BuiltInKernels.build(context.device(), names));
        program.sealed = true;
        program.status = BuildStatus.SUCCESS;
        return program;
    }

    public Context context() {
        return context;
    }

    /** The source, or null if the program was made from a binary. */
    public @Nullable String source() {
        return source;
    }

    /**
     * Builds the program, or builds it again.
     *
     * @param buildOptions as {@code clBuildProgram} takes them
     * @throws ProgramBuildException with the log, if it does not build
     */
    public void build(String buildOptions) {
        context.checkUsable();
        beginBuild(buildOptions);

        // No lock is held while the compiler runs, so that other threads can ask for the status.
        try {
            if (source != null) {
                succeed(context.device().compiler().build(source, buildOptions));
            } else if (object != null) {
                succeed(context.device().compiler().link(List.of(object)));
            } else {
                endBuild(BuildStatus.SUCCESS, "");
            }
        } catch (Throwable e) {
            throw new ProgramBuildException(fail(e));
        }
    }

    /**
     * Compiles the source into an object for {@link Context#linkProgram}.
     *
     * @param headers the text of files to include, by name; they come before any on the disk
     * @throws ProgramBuildException with the log, if it does not compile
     */
    public void compile(String compileOptions, Map<String, String> headers) {
        context.checkUsable();
        if (source == null) {
            throw new OpenClException(ErrorCode.INVALID_OPERATION, "The program has no source to compile");
        }
        beginBuild(compileOptions);
        try {
            succeed(context.device().compiler().compile(source, compileOptions, headers));
        } catch (Throwable e) {
            throw new ProgramBuildException(
                    fail(e), ErrorCode.INVALID_COMPILER_OPTIONS, ErrorCode.COMPILE_PROGRAM_FAILURE);
        }
    }

    public synchronized BuildStatus buildStatus() {
        return status;
    }

    /** The options of the last build. */
    public synchronized String buildOptions() {
        return options;
    }

    /** The compiler's diagnostics from the last build. */
    public synchronized String buildLog() {
        return log;
    }

    /** What the {@link #binary} holds. */
    public synchronized BinaryType binaryType() {
        if (object != null) {
            return object.isLibrary() ? BinaryType.LIBRARY : BinaryType.COMPILED_OBJECT;
        }
        return code == null ? BinaryType.NONE : BinaryType.EXECUTABLE;
    }

    /** What {@link Context#createProgram(byte[])} takes, on any machine. Empty if there is none yet. */
    public synchronized byte[] binary() {
        if (object != null) {
            return object.binary();
        }
        return code == null ? new byte[0] : code.compiled().binary();
    }

    /** The kernels of a built program, in source order. */
    public synchronized List<String> kernelNames() {
        return executable().kernelNames();
    }

    public synchronized Kernel createKernel(String name) {
        context.checkUsable();
        checkAlive();
        KernelCode uploaded = executable().kernel(name);
        hold();
        liveKernels++;
        return new Kernel(this, uploaded, options);
    }

    /** Makes one of each kernel, in source order. */
    public List<Kernel> createKernels() {
        List<Kernel> kernels = new ArrayList<>();
        try {
            for (String name : kernelNames()) {
                kernels.add(createKernel(name));
            }
            return kernels;
        } catch (Throwable e) {
            kernels.forEach(Kernel::close);
            throw e;
        }
    }

    /** The bytes that the program-scope variables take; 0 until the program is built. */
    public synchronized long variableBytes() {
        return status == BuildStatus.SUCCESS && code != null
                ? code.compiled().variables().size()
                : 0;
    }

    synchronized void kernelDestroyed() {
        liveKernels--;
    }

    private ProgramCode executable() {
        if (code == null) {
            throw new OpenClException(ErrorCode.INVALID_PROGRAM_EXECUTABLE, "The program has not been built or linked");
        }
        return code;
    }

    private synchronized ProgramObject objectFor(Context linker) {
        checkAlive();
        linker.checkSame(context, "A program to link");
        if (object == null) {
            throw new OpenClException(ErrorCode.INVALID_OPERATION, "Only compiled objects and libraries can be linked");
        }
        return object;
    }

    private synchronized void beginBuild(String buildOptions) {
        checkAlive();
        if (status == BuildStatus.IN_PROGRESS) {
            throw new OpenClException(ErrorCode.INVALID_OPERATION, "The program is being built by another thread");
        }
        if (sealed) {
            throw new OpenClException(
                    ErrorCode.INVALID_OPERATION, "A linked program, or one of built-in kernels, needs no build");
        }
        if (liveKernels > 0) {
            throw new OpenClException(ErrorCode.INVALID_OPERATION, "A program cannot be built while it has kernels");
        }
        free();
        status = BuildStatus.IN_PROGRESS;
        buildStart = System.nanoTime();
        options = buildOptions;
        log = "";
        if (source != null) {
            code = null;
            object = null;
        }
    }

    private synchronized void succeed(CompiledProgram result) {
        code = new ProgramCode(this, result);
        object = null;
        endBuild(BuildStatus.SUCCESS, result.log());
    }

    private synchronized void succeed(ProgramObject result) {
        object = result;
        endBuild(BuildStatus.SUCCESS, result.log());
    }

    private synchronized void endBuild(BuildStatus result, String buildLog) {
        status = result;
        log = buildLog;
        context.device().listeners().programBuilt(this, buildStart);
    }

    /** Ends a build with whatever the compiler threw. */
    private BuildException fail(Throwable thrown) {
        BuildException failure;
        if (thrown instanceof BuildException known) {
            failure = known;
        } else {
            failure = new BuildException(BuildException.Kind.SOURCE, "The compiler failed: " + thrown);
            failure.initCause(thrown);
        }
        endBuild(BuildStatus.ERROR, String.valueOf(failure.getMessage()));
        return failure;
    }

    @Override
    ErrorCode invalidCode() {
        return ErrorCode.INVALID_PROGRAM;
    }

    @Override
    Resource owner() {
        return context;
    }

    @Override
    synchronized void free() {
        if (code != null) {
            code.unload();
        }
    }
}
