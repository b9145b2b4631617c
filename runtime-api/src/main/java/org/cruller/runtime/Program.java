package org.cruller.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.KernelInfo;
import org.jspecify.annotations.Nullable;

/** OpenCL C source or a binary, and the result of its last build. */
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

    private final Context context;
    private final @Nullable String source;
    private final Map<String, KernelCode> uploaded = new HashMap<>();
    private @Nullable CompiledProgram compiled;
    private BuildStatus status = BuildStatus.NONE;
    private String options = "";
    private String log = "";
    private int liveKernels;
    private boolean builtIn;
    private long buildStart;

    private Program(Context context, @Nullable String source, @Nullable CompiledProgram compiled) {
        this.context = context;
        this.source = source;
        this.compiled = compiled;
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
            return new Program(context, null, context.device().compiler().load(binary));
        } catch (BuildException e) {
            throw new ProgramBuildException(e);
        }
    }

    static Program ofBuiltInKernels(Context context, List<String> names) {
        Program program = new Program(context, null, BuiltInKernels.build(context.device(), names));
        program.builtIn = true;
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
        if (source == null) {
            endBuild(BuildStatus.SUCCESS, "");
            return;
        }
        // No lock is held while the compiler runs, so that other threads can ask for the status.
        try {
            CompiledProgram result = context.device().compiler().build(source, buildOptions);
            synchronized (this) {
                compiled = result;
                endBuild(BuildStatus.SUCCESS, result.log());
            }
        } catch (BuildException e) {
            throw failBuild(e);
        } catch (Throwable e) {
            BuildException crash = new BuildException(BuildException.Kind.SOURCE, "The compiler failed: " + e);
            crash.initCause(e);
            throw failBuild(crash);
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

    /** Whether there is a {@link #binary}: the program was made from one, or has been built. */
    public synchronized boolean hasBinary() {
        return compiled != null;
    }

    /** What {@link Context#createProgram(byte[])} takes, on any machine. Empty if there is none yet. */
    public synchronized byte[] binary() {
        return compiled == null ? new byte[0] : compiled.binary();
    }

    /** The kernels of a built program, in source order. */
    public synchronized List<String> kernelNames() {
        List<String> names = new ArrayList<>();
        for (KernelInfo info : executable().kernels()) {
            names.add(info.name());
        }
        return names;
    }

    public synchronized Kernel createKernel(String name) {
        context.checkUsable();
        checkAlive();
        CompiledProgram program = executable();
        KernelCode code = uploaded.get(name);
        if (code == null) {
            code = KernelCode.upload(this, find(program, name), program.kernelImage(name));
            uploaded.put(name, code);
        }
        hold();
        liveKernels++;
        return new Kernel(this, code, options);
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

    synchronized void kernelDestroyed() {
        liveKernels--;
    }

    private KernelInfo find(CompiledProgram program, String name) {
        for (KernelInfo info : program.kernels()) {
            if (info.name().equals(name)) {
                return info;
            }
        }
        throw new OpenClException(
                ErrorCode.INVALID_KERNEL_NAME, "The program has no kernel named " + name + ", only " + kernelNames());
    }

    private CompiledProgram executable() {
        if (status != BuildStatus.SUCCESS) {
            throw new OpenClException(ErrorCode.INVALID_PROGRAM_EXECUTABLE, "The program has not been built");
        }
        return Objects.requireNonNull(compiled);
    }

    private synchronized void beginBuild(String buildOptions) {
        checkAlive();
        if (status == BuildStatus.IN_PROGRESS) {
            throw new OpenClException(ErrorCode.INVALID_OPERATION, "The program is being built by another thread");
        }
        if (builtIn) {
            throw new OpenClException(ErrorCode.INVALID_OPERATION, "A program of built-in kernels needs no build");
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
            compiled = null;
        }
    }

    private synchronized void endBuild(BuildStatus result, String buildLog) {
        status = result;
        log = buildLog;
        context.device().listeners().programBuilt(this, buildStart);
    }

    private ProgramBuildException failBuild(BuildException cause) {
        ProgramBuildException failure = new ProgramBuildException(cause);
        endBuild(BuildStatus.ERROR, failure.log());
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
        for (KernelCode code : uploaded.values()) {
            code.close();
        }
        uploaded.clear();
    }
}
