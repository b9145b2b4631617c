package org.cruller.backend.testing;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.builtins.PrintfBuffer;
import org.cruller.backend.codegen.Target;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.Finding;
import org.cruller.backend.exec.HostLoader;
import org.cruller.backend.exec.KernelLoader;
import org.cruller.backend.exec.LoadedKernel;
import org.cruller.backend.exec.MemoryFault;
import org.cruller.backend.exec.NativeKernel;
import org.cruller.backend.exec.Workspace;
import org.cruller.backend.frontend.ClangCompiler;
import org.cruller.backend.ir.ImageField;

/**
 * Builds OpenCL C and runs its kernels on this thread, with no runtime or driver.
 *
 * <p>An argument is a primitive array (a buffer, copied back afterwards), a boxed number, or one of the records here.
 */
public final class KernelRunner {
    /** Local memory of that many bytes. */
    public record Local(int bytes) {}

    /** A vector or struct, passed by value as the bytes of a primitive array. */
    public record ByValue(Object array) {}

    /** A buffer whose pointer leads that many bytes past its start. */
    public record Inside(Object array, int bytes) {}

    /** The buffer of the earlier argument at that index, once more. */
    public record Same(int index) {}

    /** An image whose pixels are in a primitive array. Fields that are not given are 0. */
    public record Image(Object pixels, Map<ImageField, Integer> fields) {}

    private static final long FIRST_GPU_ADDRESS = 1L << 32;
    private static final int PRINTF_BYTES = PrintfBuffer.BYTES;

    private final CompiledProgram program;
    private final KernelLoader loader;
    private final List<Finding> faults = new ArrayList<>();
    private final Map<String, Set<Object>> reportedPlaces = new HashMap<>();
    private String printed = "";

    public KernelRunner(String source) {
        this(source, "");
    }

    public KernelRunner(String source, String options) {
        this(build(source, options), Map.of());
    }

    /** @param settings environment variables for the code generator */
    public KernelRunner(CompiledProgram program, Map<String, String> settings) {
        this.program = program;
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.putAll(settings);
        loader = HostLoader.fromEnvironment(environment);
    }

    /** The settings for the one-lane path, and for each target that this machine can run. */
    public static List<Map<String, String>> everyWay() {
        List<Map<String, String>> ways = new ArrayList<>(List.of(Map.of("CRULLER_VECTORIZE", "0")));
        for (Target target : Target.values()) {
            if (target.runsOn(Target.hostFlags())) {
                ways.add(Map.of("CRULLER_TARGET", target.name()));
            }
        }
        return ways;
    }

    public static CompiledProgram build(String source, String options) {
        try {
            return ClangCompiler.fromEnvironment(System.getenv()).build(source, options);
        } catch (BuildException e) {
            throw new AssertionError(e.getMessage() + "\n" + source, e);
        }
    }

    /** Runs that many work-items, in the largest groups up to 64 that divide them. */
    public void run(String kernel, int items, Object... arguments) {
        int local = Math.min(Integer.lowestOneBit(items), 64);
        run(kernel, new Size3(items, 1, 1), new Size3(local, 1, 1), arguments);
    }

    public void run(String kernel, Size3 global, Size3 local, Object... arguments) {
        LoadedKernel loaded = loader.load(MemorySegment.ofArray(program.kernelImage(kernel)));
        KernelInfo info = loaded.info();
        Dispatch dispatch = new Dispatch();
        dispatch.setReportedPlaces(reportedPlaces.computeIfAbsent(kernel, _ -> new HashSet<>()));
        Size3 groups = new Size3(global.x() / local.x(), global.y() / local.y(), global.z() / local.z());
        Payload.setRange(
                dispatch.payload(), global.z() > 1 ? 3 : global.y() > 1 ? 2 : 1, Size3.ZERO, global, local, local);
        dispatch.setGroups(Size3.ZERO, groups);
        try (Arena arena = Arena.ofConfined()) {
            List<Runnable> copiesBack = pass(info, arguments, dispatch, arena);
            MemorySegment printf = arena.allocate(info.printfBti() == KernelInfo.NO_BTI ? 0 : PRINTF_BYTES, 64);
            if (info.printfBti() != KernelInfo.NO_BTI) {
                dispatch.setSurface(info.printfBti(), printf.address(), PRINTF_BYTES, gpuAddress(info.printfBti()));
                PrintfBuffer.reset(printf);
            }
            NativeKernel code = loaded.specialise(dispatch);
            // In two parts, so that a run also starts and ends in the middle of the range.
            Workspace workspace = new Workspace();
            long half = groups.volume() / 2;
            code.run(dispatch, workspace, 0, half, faults::add);
            code.run(dispatch, workspace, half, groups.volume() - half, faults::add);
            copiesBack.forEach(Runnable::run);
            printed = info.printfBti() == KernelInfo.NO_BTI
                    ? ""
                    : new String(PrintfBuffer.format(info, printf, _ -> null), UTF_8);
        }
    }

    /** The faults of all runs so far. */
    public List<MemoryFault> faults() {
        return faults.stream().map(MemoryFault.class::cast).toList();
    }

    /** Those and, with checks on, all else that was found. */
    public List<Finding> findings() {
        return faults;
    }

    /** What the last run printed. */
    public String printed() {
        return printed;
    }

    private static List<Runnable> pass(KernelInfo info, Object[] arguments, Dispatch dispatch, Arena arena) {
        assertThat(arguments).hasSameSizeAs(info.parameters());
        List<Runnable> copiesBack = new ArrayList<>();
        Map<Integer, MemorySegment> bound = new HashMap<>();
        MemorySegment payload = dispatch.payload();
        int localBytes = (int) info.localBytes();
        for (int i = 0; i < arguments.length; i++) {
            KernelParameter parameter = info.parameters().get(i);
            switch (arguments[i]) {
                case null -> dispatch.setSurface(parameter.bti(), 0, 0, 0);
                case Local local -> {
                    localBytes = Math.ceilDiv(localBytes, KernelInfo.LOCAL_ALIGNMENT) * KernelInfo.LOCAL_ALIGNMENT;
                    Payload.setLocal(payload, parameter, localBytes, local.bytes());
                    localBytes += local.bytes();
                }
                case ByValue value -> payload.asSlice(parameter.offset()).copyFrom(bytesOf(value.array()));
                case Number number -> {
                    long bits = number instanceof Float real
                            ? Float.floatToRawIntBits(real)
                            : number instanceof Double real ? Double.doubleToRawLongBits(real) : number.longValue();
                    MemorySegment.copy(bytesOf(new long[] {bits}), 0, payload, parameter.offset(), parameter.size());
                }
                case Image image -> {
                    bind(image.pixels(), parameter, dispatch, arena, copiesBack);
                    image.fields().forEach((field, value) -> dispatch.setImageField(parameter.bti(), field, value));
                }
                case Same same -> {
                    int bti = info.parameters().get(same.index()).bti();
                    MemorySegment buffer = bound.get(same.index());
                    dispatch.setSurface(parameter.bti(), buffer.address(), buffer.byteSize(), gpuAddress(bti));
                    payload.set(JAVA_LONG_UNALIGNED, parameter.offset(), gpuAddress(bti));
                }
                case Object buffer -> {
                    Inside inside = buffer instanceof Inside given ? given : new Inside(buffer, 0);
                    bound.put(i, bind(inside.array(), parameter, dispatch, arena, copiesBack));
                    payload.set(JAVA_LONG_UNALIGNED, parameter.offset(), gpuAddress(parameter.bti()) + inside.bytes());
                }
            }
        }
        dispatch.setLocalBytes(localBytes);
        return copiesBack;
    }

    // Bytes on both sides of each buffer show any write that got past the bounds checks.
    private static MemorySegment bind(
            Object array, KernelParameter parameter, Dispatch dispatch, Arena arena, List<Runnable> copiesBack) {
        MemorySegment heap = bytesOf(array);
        int fence = 1024;
        MemorySegment fenced = arena.allocate(heap.byteSize() + 2L * fence, 128).fill((byte) 0x5a);
        MemorySegment before = arena.allocate(fence).fill((byte) 0x5a);
        MemorySegment buffer = fenced.asSlice(fence, heap.byteSize()).copyFrom(heap);
        dispatch.setSurface(parameter.bti(), buffer.address(), buffer.byteSize(), gpuAddress(parameter.bti()));
        copiesBack.add(() -> {
            heap.copyFrom(buffer);
            assertThat(fenced.asSlice(0, fence).mismatch(before))
                    .as("bytes before " + parameter.name())
                    .isEqualTo(-1);
            assertThat(fenced.asSlice(fence + heap.byteSize()).mismatch(before))
                    .as("bytes after " + parameter.name())
                    .isEqualTo(-1);
        });
        return buffer;
    }

    private static long gpuAddress(int bti) {
        return FIRST_GPU_ADDRESS * (bti + 1);
    }

    private static MemorySegment bytesOf(Object array) {
        return switch (array) {
            case byte[] bytes -> MemorySegment.ofArray(bytes);
            case short[] shorts -> MemorySegment.ofArray(shorts);
            case int[] ints -> MemorySegment.ofArray(ints);
            case long[] longs -> MemorySegment.ofArray(longs);
            case float[] floats -> MemorySegment.ofArray(floats);
            case double[] doubles -> MemorySegment.ofArray(doubles);
            default -> throw new IllegalArgumentException("Not a primitive array: " + array);
        };
    }
}
