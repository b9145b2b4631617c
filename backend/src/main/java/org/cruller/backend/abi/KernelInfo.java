package org.cruller.backend.abi;

import java.util.List;
import org.cruller.backend.profiling.ProfilingBuffer;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to launch a kernel, apart from its code.
 *
 * @param payloadBytes the size of the {@link Payload}, arguments included
 * @param localBytes the local memory that the kernel declares; local arguments follow it
 * @param privateBytes the private memory that one work-item declares
 * @param requiredLocalSize its {@code reqd_work_group_size}
 * @param attributes its attributes, as {@code CL_KERNEL_ATTRIBUTES} shows them
 * @param uniformGroups whether the local size must divide the global size
 * @param printfBti the binding table index of the printf buffer, or {@link #NO_BTI} if the kernel never prints
 * @param printfStrings the formats and string arguments that the records in that buffer refer to
 * @param profiling the buffer that the kernel's probes fill, if it has any
 * @param variablesBti the binding table index of the {@link ProgramVariables}, if the program has any
 * @param requestsBti that of the buffer for device-side enqueue, if the kernel uses it
 */
public record KernelInfo(
        String name,
        List<KernelParameter> parameters,
        int payloadBytes,
        long localBytes,
        long privateBytes,
        @Nullable Size3 requiredLocalSize,
        String attributes,
        boolean uniformGroups,
        int printfBti,
        List<String> printfStrings,
        @Nullable ProfilingBuffer profiling,
        int variablesBti,
        int requestsBti) {
    public static final int NO_BTI = -1;

    /** Binding table indices run from 0 to one below this. */
    public static final int MAX_SURFACES = 240;

    public static final int MAX_GROUP_SIZE = 1024;
    /** Groups of a multiple of this many work-items fill the SIMD lanes. */
    public static final int PREFERRED_GROUP_MULTIPLE = 32;

    public static final int MAX_LOCAL_BYTES = 64 << 10;
    public static final int MAX_PRIVATE_BYTES = 1 << 20;
    public static final int MAX_CONSTANT_BYTES = 64 << 20;
    public static final int MAX_ARGUMENT_BYTES = 2048;

    /** Each local argument starts at a multiple of this, the size of the largest type. */
    public static final int LOCAL_ALIGNMENT = 128;

    /** What a kernel's signature says: it has no memory of its own, and no surfaces but those of its parameters. */
    public static KernelInfo ofSignature(
            String name,
            List<KernelParameter> parameters,
            int payloadBytes,
            @Nullable Size3 requiredLocalSize,
            String attributes,
            boolean uniformGroups) {
        return new KernelInfo(
                name,
                parameters,
                payloadBytes,
                0,
                0,
                requiredLocalSize,
                attributes,
                uniformGroups,
                NO_BTI,
                List.of(),
                null,
                NO_BTI,
                NO_BTI);
    }

    /** Whether the kernel uses device-side enqueue or its events. */
    public boolean enqueues() {
        return requestsBti != NO_BTI;
    }

    /** One more than the highest binding table index. */
    public int surfaceCount() {
        int count = Math.max(printfBti, profiling == null ? NO_BTI : profiling.bti()) + 1;
        count = Math.max(count, Math.max(variablesBti, requestsBti) + 1);
        // By index, since each launch asks.
        for (int i = 0; i < parameters.size(); i++) {
            count = Math.max(count, parameters.get(i).bti() + 1);
        }
        return count;
    }

    public KernelInfo withParameters(List<KernelParameter> others) {
        return with(others, localBytes, privateBytes, profiling, variablesBti, requestsBti);
    }

    public KernelInfo withMemory(long local, long perWorkItem) {
        return with(parameters, local, perWorkItem, profiling, variablesBti, requestsBti);
    }

    public KernelInfo withProfiling(ProfilingBuffer buffer) {
        return with(parameters, localBytes, privateBytes, buffer, variablesBti, requestsBti);
    }

    public KernelInfo withVariables(int bti) {
        return with(parameters, localBytes, privateBytes, profiling, bti, requestsBti);
    }

    public KernelInfo withRequests(int bti) {
        return with(parameters, localBytes, privateBytes, profiling, variablesBti, bti);
    }

    public KernelInfo withPrintf(int bti, List<String> strings) {
        return new KernelInfo(
                name,
                parameters,
                payloadBytes,
                localBytes,
                privateBytes,
                requiredLocalSize,
                attributes,
                uniformGroups,
                bti,
                strings,
                profiling,
                variablesBti,
                requestsBti);
    }

    public KernelInfo withPayloadBytes(int bytes) {
        return new KernelInfo(
                name,
                parameters,
                bytes,
                localBytes,
                privateBytes,
                requiredLocalSize,
                attributes,
                uniformGroups,
                printfBti,
                printfStrings,
                profiling,
                variablesBti,
                requestsBti);
    }

    private KernelInfo with(
            List<KernelParameter> others,
            long local,
            long perWorkItem,
            @Nullable ProfilingBuffer probes,
            int variables,
            int requests) {
        return new KernelInfo(
                name,
                others,
                payloadBytes,
                local,
                perWorkItem,
                requiredLocalSize,
                attributes,
                uniformGroups,
                printfBti,
                printfStrings,
                probes,
                variables,
                requests);
    }
}
