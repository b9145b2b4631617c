package org.cruller.backend.exec;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.ImageField;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Printer;
import org.cruller.backend.vectorize.Divergence;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.Specialisation;
import org.cruller.backend.vectorize.VectorKernel;

/** Shows what becomes of a kernel image when it is launched over a large range. */
public final class KernelDump {
    /** How far to take the kernel. */
    public enum Stage {
        /** Our IR, split at barriers, with each value's shape. */
        LOWERED,
        /** The vector code that LLVM is given. */
        VECTOR,
        ASM
    }

    private static final int GROUPS = 64;
    private static final int CL_RGBA = 0x10B5;
    private static final int CL_FLOAT = 0x10DE;

    private KernelDump() {}

    /**
     * Images are taken to be linear RGBA floats.
     *
     * @throws KernelException if no code can be generated
     */
    public static String dump(byte[] kernelImage, Size3 localSize, Stage stage, Map<String, String> environment) {
        MemorySegment image = MemorySegment.ofArray(kernelImage);
        try {
            Function kernel = KernelImage.read(image);
            Specialisation facts = new Specialiser(kernel, false).of(launch(kernel.kernel(), localSize));
            CodeGenerator generator = new CodeGenerator(environment);
            return switch (stage) {
                case LOWERED -> describe(generator.vectorize(image, facts));
                case VECTOR -> generator.llvmText(image, facts);
                case ASM -> generator.assembly(image, facts);
            };
        } catch (IOException | IrException | IllegalArgumentException e) {
            throw new KernelException(String.valueOf(e.getMessage()), e);
        }
    }

    private static Dispatch launch(KernelInfo info, Size3 local) {
        Dispatch dispatch = new Dispatch();
        Size3 global = new Size3(local.x() * GROUPS, local.y(), local.z());
        Payload.setRange(dispatch.payload(), 3, Size3.ZERO, global, local, local);
        dispatch.setGroups(Size3.ZERO, new Size3(GROUPS, 1, 1));
        for (KernelParameter parameter : info.parameters()) {
            if (parameter.kind() == KernelParameter.Kind.IMAGE) {
                dispatch.setImageField(parameter.bti(), ImageField.CHANNEL_ORDER, CL_RGBA);
                dispatch.setImageField(parameter.bti(), ImageField.CHANNEL_TYPE, CL_FLOAT);
            }
        }
        return dispatch;
    }

    private static String describe(VectorKernel kernel) {
        StringBuilder text = new StringBuilder(
                "; " + kernel.lanes() + " lanes, mapping " + kernel.facts().mapping() + "\n");
        List<Region> regions = kernel.memory().regions();
        for (int i = 0; i < regions.size(); i++) {
            text.append("; region ")
                    .append(i)
                    .append(": ")
                    .append(
                            regions.get(i) instanceof Region.Anywhere
                                    ? "anywhere"
                                    : regions.get(i).name())
                    .append('\n');
        }
        for (int i = 0; i < kernel.continuations().size(); i++) {
            Divergence divergence = kernel.byLane().continuations().get(i);
            Map<Instruction, String> shapes = new HashMap<>();
            for (Instruction instruction : kernel.continuations().get(i).instructions()) {
                if (instruction.type().bits() > 0) {
                    shapes.put(instruction, divergence.shape(instruction).toString());
                }
            }
            text.append('\n').append(Printer.print(kernel.continuations().get(i), shapes));
        }
        return text.toString();
    }
}
