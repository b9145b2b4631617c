package org.cruller.backend.binary;

import java.util.List;
import org.cruller.backend.abi.GlobalLayout;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.SubGroups;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Global;
import org.cruller.backend.ir.ImageKind;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.Printer;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.profiling.ProfilingBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What the code generator may assume of a verified kernel in an image. It is within the device's limits, and has no
 * calls and no unreachable blocks. A vector is only read or passed in, and only taken apart at constant indices.
 * Each image that is read or written is an argument. Memory is accessed in elements of 8, 16, 32 or 64 bits.
 */
public final class KernelContract {
    private KernelContract() {}

    /** Throws an {@link IrException} that names the limit or the instruction. */
    public static void check(Function kernel) {
        checkLimits(kernel);
        checkParameters(kernel);
        checkVariables(kernel);
        if (new ControlFlow(kernel).blocks().size() != kernel.blocks().size()) {
            throw new IrException("Kernel '" + kernel.name() + "' has an unreachable block");
        }
        for (Instruction instruction : kernel.instructions()) {
            if (!isAllowed(instruction, kernel.kernel())
                    || !suitsProfile(instruction, kernel.kernel().profiling())) {
                throw new IrException(
                        "Kernel '" + kernel.name() + "' may not hold '" + Printer.print(kernel, instruction) + "'");
            }
        }
    }

    /** The bytes of one work-item's variables, each at its alignment. */
    public static long privateBytes(Function kernel) {
        long size = 0;
        for (Instruction instruction : kernel.entry().instructions()) {
            if (instruction.detail() instanceof Detail.Allocation memory) {
                long start = Math.ceilDiv(size, memory.alignment()) * memory.alignment();
                // Stops short of overflow, far past the limit.
                size = Math.min(start + Math.min(memory.size(), 1L << 61), 1L << 61);
            }
        }
        return size;
    }

    private static void checkLimits(Function kernel) {
        KernelInfo info = kernel.kernel();
        long local = GlobalLayout.of(kernel, AddressSpace.LOCAL).size();
        long constant = GlobalLayout.of(kernel, AddressSpace.CONSTANT).size();
        SubGroups.size(info);
        limit(kernel, "buffers and images", info.surfaceCount(), KernelInfo.MAX_SURFACES);
        limit(
                kernel,
                "bytes of arguments",
                info.payloadBytes() - Payload.ARGUMENTS_OFFSET,
                KernelInfo.MAX_ARGUMENT_BYTES);
        limit(kernel, "bytes of local memory", info.localBytes(), KernelInfo.MAX_LOCAL_BYTES);
        limit(kernel, "bytes of private memory", info.privateBytes(), KernelInfo.MAX_PRIVATE_BYTES);
        limit(kernel, "bytes of constants", constant, KernelInfo.MAX_CONSTANT_BYTES);
        if (local > info.localBytes() || privateBytes(kernel) > info.privateBytes()) {
            throw new IrException("Kernel '" + kernel.name() + "' has more memory than its description says");
        }
    }

    private static void limit(Function kernel, String what, long used, long most) {
        if (used > most) {
            throw new IrException(
                    "kernel '" + kernel.name() + "' needs " + used + " " + what + ", and the limit is " + most);
        }
    }

    private static void checkParameters(Function kernel) {
        List<KernelParameter> described = kernel.kernel().parameters();
        boolean fits = described.size() == kernel.parameters().size();
        for (Parameter parameter : kernel.parameters()) {
            fits = fits
                    && fits(
                            described.get(parameter.index()),
                            parameter.type(),
                            kernel.kernel().payloadBytes());
        }
        if (!fits) {
            throw new IrException("The parameters of kernel '" + kernel.name() + "' do not match their description");
        }
    }

    private static void checkVariables(Function kernel) {
        for (Global global : Global.usedBy(kernel)) {
            if (global.space() == AddressSpace.GLOBAL && kernel.kernel().variablesBti() == KernelInfo.NO_BTI) {
                throw new IrException("Kernel '" + kernel.name() + "' has no surface for '" + global.name() + "'");
            }
        }
    }

    private static boolean fits(KernelParameter parameter, Type type, int payloadBytes) {
        AddressSpace space = type instanceof Type.Pointer pointer ? pointer.space() : null;
        boolean bound = parameter.bti() != KernelInfo.NO_BTI;
        return (long) parameter.offset() + parameter.size() <= payloadBytes
                && switch (parameter.kind()) {
                    case VALUE ->
                        space == AddressSpace.PRIVATE
                                || (space == null && type.isAddressable() && parameter.size() >= type.bytes());
                    case GLOBAL -> space == AddressSpace.GLOBAL && bound && parameter.size() == Long.BYTES;
                    case CONSTANT -> space == AddressSpace.CONSTANT && bound && parameter.size() == Long.BYTES;
                    case LOCAL -> space == AddressSpace.LOCAL && parameter.size() == Long.BYTES;
                    case IMAGE -> space == AddressSpace.GLOBAL && bound;
                    case QUEUE -> type.equals(Type.I64) && parameter.size() == Long.BYTES;
                    case SAMPLER -> type.equals(Type.I32) && parameter.size() == Integer.BYTES;
                };
    }

    private static boolean suitsProfile(Instruction instruction, @Nullable ProfilingBuffer profile) {
        if (instruction.op() != Op.CALC_TIMESTAMP && instruction.op() != Op.STORE_PROFILING) {
            return true;
        }
        return profile != null
                && instruction.operand(0) instanceof Constant first
                && instruction.operand(1) instanceof Constant
                && (instruction.op() == Op.CALC_TIMESTAMP
                        ? first.unsigned() < profile.points()
                        : first.bits() == profile.bti());
    }

    private static boolean isImage(Value value, KernelInfo info) {
        return value instanceof Parameter parameter
                && info.parameters().get(parameter.index()).kind() == KernelParameter.Kind.IMAGE;
    }

    private static boolean isAllowed(Instruction instruction, KernelInfo info) {
        if (instruction.op() == Op.EXTRACT) {
            return !(instruction.operand(0) instanceof Constant)
                    && instruction.operand(1) instanceof Constant index
                    && index.bits() >= 0
                    && index.bits() < instruction.operand(0).type().length();
        }
        for (Value operand : instruction.operands()) {
            if (operand.type() instanceof Type.Vector) {
                return false;
            }
        }
        if (instruction.detail() instanceof ImageKind && !isImage(instruction.operand(0), info)) {
            return false;
        }
        return switch (instruction.op()) {
            // Any other index still names a buffer of an earlier launch.
            case SURFACE -> ((Detail.Index) instruction.detail()).index() < info.surfaceCount();
            case CALL, REGION_ADDRESS, SAVE, RESTORE, YIELD, PAUSE, CHECK -> false;
            case LOAD, ATOMIC, READ_IMAGE -> instruction.type().isAddressable();
            case STORE -> instruction.operand(1).type().isAddressable();
            default -> !(instruction.type() instanceof Type.Vector);
        };
    }
}
