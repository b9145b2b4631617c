package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.cruller.backend.BuildException;
import org.cruller.backend.exec.Finding;
import org.cruller.runtime.driver.Gpgpu;
import org.jspecify.annotations.Nullable;

/** The objects that may be used together, and the maker of them all. */
public final class Context extends Resource {
    private final Device device;
    private final @Nullable Consumer<String> errorHandler;
    private volatile boolean hasSharedBuffers;
    private @Nullable DeviceQueues deviceQueues;

    Context(Device device, @Nullable Consumer<String> errorHandler) {
        this.device = device;
        this.errorHandler = errorHandler;
    }

    public Device device() {
        return device;
    }

    public CommandQueue createQueue(CommandQueue.Property... properties) {
        checkUsable();
        return new CommandQueue(this, List.of(properties));
    }

    /** Makes a buffer with undefined contents. */
    public Buffer createBuffer(long size, MemoryFlag... flags) {
        return createBuffer(MemoryFlag.setOf(flags), size, null);
    }

    /** Makes a buffer that starts as a copy of {@code contents}. */
    public Buffer createBuffer(MemorySegment contents, MemoryFlag... flags) {
        Set<MemoryFlag> all = MemoryFlag.setOf(flags);
        all.add(MemoryFlag.COPY_HOST_PTR);
        return createBuffer(all, contents.byteSize(), contents);
    }

    public Buffer createBuffer(byte[] contents, MemoryFlag... flags) {
        return createBuffer(MemorySegment.ofArray(contents), flags);
    }

    public Buffer createBuffer(int[] contents, MemoryFlag... flags) {
        return createBuffer(MemorySegment.ofArray(contents), flags);
    }

    public Buffer createBuffer(long[] contents, MemoryFlag... flags) {
        return createBuffer(MemorySegment.ofArray(contents), flags);
    }

    public Buffer createBuffer(float[] contents, MemoryFlag... flags) {
        return createBuffer(MemorySegment.ofArray(contents), flags);
    }

    public Buffer createBuffer(double[] contents, MemoryFlag... flags) {
        return createBuffer(MemorySegment.ofArray(contents), flags);
    }

    /**
     * Makes a buffer as {@code clCreateBuffer} does.
     *
     * @param host at least {@code size} bytes with {@code USE_HOST_PTR} or {@code COPY_HOST_PTR}, else null
     */
    public Buffer createBuffer(Set<MemoryFlag> flags, long size, @Nullable MemorySegment host) {
        checkUsable();
        return Buffer.create(this, MemoryFlag.toBits(flags), size, host);
    }

    public Buffer createSharedBuffer(long size, MemoryFlag... flags) {
        return createSharedBuffer(MemoryFlag.setOf(flags), size, 0);
    }

    /**
     * Makes a fine-grained {@linkplain Buffer#isShared shared} buffer with undefined contents, as {@code clSVMAlloc} does.
     *
     * @param flags at most what kernels may do with it
     * @param alignment a power of two, or 0
     */
    public Buffer createSharedBuffer(Set<MemoryFlag> flags, long size, long alignment) {
        checkUsable();
        if (!device.sharesHostMemory()) {
            throw new OpenClException(ErrorCode.INVALID_OPERATION, "This device has no shared virtual memory");
        }
        if (!Set.of(MemoryFlag.READ_WRITE, MemoryFlag.WRITE_ONLY, MemoryFlag.READ_ONLY)
                .containsAll(flags)) {
            throw new OpenClException(ErrorCode.INVALID_VALUE, "A shared buffer cannot have the flags " + flags);
        }
        Buffer.checkNew(this, MemoryFlag.toBits(flags), size);
        hasSharedBuffers = true;
        return device.sharedBuffers().allocate(this, MemoryFlag.toBits(flags), size, alignment);
    }

    /** The shared buffer that {@code address} points into, or just past. Throws {@code invalid} if there is none. */
    public Buffer sharedBufferAt(long address, ErrorCode invalid) {
        Buffer buffer = findShared(address);
        if (buffer == null) {
            throw new OpenClException(
                    invalid, "0x" + Long.toHexString(address) + " is in no shared buffer of this context");
        }
        return buffer;
    }

    /** The formats that {@link #createImage} takes for a type and flags. */
    public List<ImageFormat> imageFormats(Set<MemoryFlag> flags, MemoryType type) {
        MemoryAccess.checkCombination(MemoryFlag.toBits(flags));
        return ImageFormat.supported(ImageShape.kindOf(type, ErrorCode.INVALID_VALUE));
    }

    /**
     * Makes an image as {@code clCreateImage} does.
     *
     * @param host the pixels, laid out by the shape's pitches, with {@code USE_HOST_PTR} or {@code COPY_HOST_PTR}
     */
    public Image createImage(
            Set<MemoryFlag> flags, ImageFormat format, ImageShape shape, @Nullable MemorySegment host) {
        checkUsable();
        return new Images(this).create(MemoryFlag.toBits(flags), format, shape, host);
    }

    /**
     * Makes an image that shares the memory of {@code parent}: a 1D buffer image or a 2D image over a buffer, or a 2D
     * image over another, with RGBA for sRGBA, BGRA for sBGRA, R for depth, or the reverse.
     */
    public Image createImageOver(Memory parent, Set<MemoryFlag> flags, ImageFormat format, ImageShape shape) {
        checkUsable();
        return new Images(this).createOver(parent, MemoryFlag.toBits(flags), format, shape);
    }

    public Sampler createSampler(boolean normalizedCoordinates, Sampler.Addressing addressing, Sampler.Filter filter) {
        checkUsable();
        return new Sampler(this, normalizedCoordinates, addressing, filter);
    }

    /** Makes a program from OpenCL C, to be {@linkplain Program#build built}. */
    public Program createProgram(String source) {
        checkUsable();
        return Program.ofSource(this, source);
    }

    /** Makes a program from what {@link Program#binary} gave, to be {@linkplain Program#build built}. */
    public Program createProgram(byte[] binary) {
        checkUsable();
        return Program.ofBinary(this, binary);
    }

    /** Makes a program of some of the {@link BuiltInKernels}, which is ready for use. */
    public Program createBuiltInProgram(List<String> kernelNames) {
        checkUsable();
        return Program.ofBuiltInKernels(this, kernelNames);
    }

    /**
     * Links {@linkplain Program#compile compiled} programs and libraries into kernels or, with {@code -create-library}, into a library.
     *
     * @throws ProgramBuildException with the log, if they do not link
     */
    public Program linkProgram(String options, List<Program> inputs) {
        Program program = tryLinkProgram(options, inputs);
        if (program.buildStatus() != Program.BuildStatus.SUCCESS) {
            program.close();
            throw new ProgramBuildException(
                    new BuildException(BuildException.Kind.SOURCE, program.buildLog()),
                    ErrorCode.INVALID_LINKER_OPTIONS,
                    ErrorCode.LINK_PROGRAM_FAILURE);
        }
        return program;
    }

    /** As {@link #linkProgram}, but a program that does not link is given too, with its status and log. */
    public Program tryLinkProgram(String options, List<Program> inputs) {
        checkUsable();
        return Program.linked(this, options, inputs);
    }

    public Program buildProgram(String source) {
        return buildProgram(source, "");
    }

    /**
     * Makes a program and builds it.
     *
     * @throws ProgramBuildException with the log, if it does not build
     */
    public Program buildProgram(String source, String options) {
        Program program = createProgram(source);
        try {
            program.build(options);
            return program;
        } catch (Throwable e) {
            program.close();
            throw e;
        }
    }

    /** Makes an empty pipe with room for that many packets. */
    public Pipe createPipe(int packetBytes, int maxPackets) {
        checkUsable();
        return Pipe.create(this, packetBytes, maxPackets);
    }

    /** The queues that kernels enqueue on. */
    public synchronized DeviceQueues deviceQueues() {
        if (deviceQueues == null) {
            deviceQueues = new DeviceQueues(this);
        }
        return deviceQueues;
    }

    public UserEvent createUserEvent() {
        checkUsable();
        return new UserEvent(this);
    }

    @Nullable
    Buffer findShared(long address) {
        return hasSharedBuffers ? device.sharedBuffers().find(this, address) : null;
    }

    void checkUsable() {
        checkAlive();
        device.checkOpen();
    }

    /** Throws unless {@code other}, the context of {@code what}, is this one. */
    void checkSame(Context other, String what) {
        if (other != this) {
            throw new OpenClException(ErrorCode.INVALID_CONTEXT, what + " belongs to another context");
        }
    }

    /** Runs the handler here, so that a program which waits for the launch and then exits has heard. */
    void reportFindings(Gpgpu finished) {
        Consumer<String> handler = errorHandler;
        if (handler == null && !device.hasChecks()) {
            return;
        }
        for (Finding finding : finished.findings()) {
            // Without checks, the device has printed it already.
            boolean counts = !device.hasChecks() || device.report(finding);
            if (counts && handler != null) {
                Callbacks.run(() -> handler.accept(finding.describe()));
            }
        }
    }

    void reportError(OpenClException error) {
        Consumer<String> handler = errorHandler;
        if (handler != null) {
            device.callbacks().post(() -> handler.accept(String.valueOf(error.getMessage())));
        }
    }

    @Override
    ErrorCode invalidCode() {
        return ErrorCode.INVALID_CONTEXT;
    }

    @Override
    @Nullable
    Resource owner() {
        return null;
    }

    @Override
    void free() {
        device.listeners().contextDestroyed(this);
    }
}
