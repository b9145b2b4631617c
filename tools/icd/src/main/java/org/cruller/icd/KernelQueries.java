package org.cruller.icd;

import static org.cruller.icd.Info.handle;
import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.text;
import static org.cruller.icd.Info.words;

import java.util.Objects;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.Kernel;

/** The entry points that describe a kernel. */
final class KernelQueries {
    private KernelQueries() {}

    static void getInfo(Call call) {
        Kernel kernel = call.kernel();
        int query = call.integer();
        call.giveInfo(
                switch (query) {
                    case Cl.KERNEL_FUNCTION_NAME -> text(kernel.name());
                    case Cl.KERNEL_NUM_ARGS ->
                        integers(kernel.info().parameters().size());
                    case Cl.KERNEL_REFERENCE_COUNT -> integers(kernel.referenceCount());
                    case Cl.KERNEL_CONTEXT -> handle(kernel.context());
                    case Cl.KERNEL_PROGRAM -> handle(kernel.program());
                    case Cl.KERNEL_ATTRIBUTES -> text(kernel.info().attributes());
                    default -> throw Info.unknown(query);
                });
    }

    static void getWorkGroupInfo(Call call) {
        Kernel kernel = call.kernel();
        call.optionalDevice();
        Size3 required = Objects.requireNonNullElse(kernel.info().requiredLocalSize(), Size3.ZERO);
        int query = call.integer();
        call.giveInfo(
                switch (query) {
                    case Cl.KERNEL_WORK_GROUP_SIZE ->
                        words(
                                required.volume() == 0
                                        ? kernel.context().device().limits().maxGroupSize()
                                        : required.volume());
                    case Cl.KERNEL_COMPILE_WORK_GROUP_SIZE -> words(required.x(), required.y(), required.z());
                    case Cl.KERNEL_LOCAL_MEM_SIZE -> words(kernel.localBytes());
                    case Cl.KERNEL_PRIVATE_MEM_SIZE -> words(kernel.info().privateBytes());
                    // No memory of the device's is set aside for spills.
                    case Cl.KERNEL_SPILL_MEM_SIZE_INTEL -> words(0);
                    case Cl.KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE -> words(KernelInfo.PREFERRED_GROUP_MULTIPLE);
                    default -> throw Info.unknown(query);
                });
    }

    static void getArgumentInfo(Call call) {
        KernelParameter parameter = call.kernel().parameter(call.integer());
        int query = call.integer();
        call.giveInfo(
                switch (query) {
                    case Cl.KERNEL_ARG_ADDRESS_QUALIFIER -> integers(addressQualifier(parameter));
                    case Cl.KERNEL_ARG_ACCESS_QUALIFIER -> integers(accessQualifier(parameter));
                    case Cl.KERNEL_ARG_TYPE_QUALIFIER -> words(typeQualifiers(parameter));
                    case Cl.KERNEL_ARG_TYPE_NAME -> text(parameter.typeName());
                    case Cl.KERNEL_ARG_NAME -> text(parameter.name());
                    default -> throw Info.unknown(query);
                });
    }

    private static int addressQualifier(KernelParameter parameter) {
        return switch (parameter.kind()) {
            case GLOBAL, IMAGE -> Cl.KERNEL_ARG_ADDRESS_GLOBAL;
            case CONSTANT -> Cl.KERNEL_ARG_ADDRESS_CONSTANT;
            case LOCAL -> Cl.KERNEL_ARG_ADDRESS_LOCAL;
            case VALUE, SAMPLER, QUEUE -> Cl.KERNEL_ARG_ADDRESS_PRIVATE;
        };
    }

    private static int accessQualifier(KernelParameter parameter) {
        return switch (parameter.access()) {
            case "read_only" -> Cl.KERNEL_ARG_ACCESS_READ_ONLY;
            case "write_only" -> Cl.KERNEL_ARG_ACCESS_WRITE_ONLY;
            case "read_write" -> Cl.KERNEL_ARG_ACCESS_READ_WRITE;
            default -> Cl.KERNEL_ARG_ACCESS_NONE;
        };
    }

    private static long typeQualifiers(KernelParameter parameter) {
        String qualifiers = parameter.qualifiers();
        return (qualifiers.contains("const") ? Cl.KERNEL_ARG_TYPE_CONST : 0)
                | (qualifiers.contains("restrict") ? Cl.KERNEL_ARG_TYPE_RESTRICT : 0)
                | (parameter.isPipe() ? Cl.KERNEL_ARG_TYPE_PIPE : 0)
                | (qualifiers.contains("volatile") ? Cl.KERNEL_ARG_TYPE_VOLATILE : 0);
    }
}
