package org.cruller.backend.gen9.translate;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.gen9.isa.Message;
import org.cruller.backend.gen9.isa.Opcode;
import org.cruller.backend.gen9.isa.Service;
import org.cruller.backend.gen9.isa.Services;
import org.jspecify.annotations.Nullable;

/**
 * What a kernel's messages need of a launch.
 *
 * @param buffers the binding table indices that are read and written as bytes
 * @param images in the order of their units
 * @param isStateless whether it reaches memory by address
 */
public record Needs(List<Integer> buffers, List<ImageUse> images, boolean isStateless, boolean hasBarriers) {
    public static Needs of(List<EuInstruction> kernel) {
        Set<Integer> buffers = new TreeSet<>();
        Set<ImageUse> images = new LinkedHashSet<>();
        boolean isStateless = false;
        boolean hasBarriers = false;
        for (EuInstruction instruction : kernel) {
            hasBarriers |= instruction.opcode() == Opcode.WAIT;
            Service.Space space =
                    switch (serviceOf(instruction)) {
                        case Service.Scattered request -> request.space();
                        case Service.Update request -> request.space();
                        case Service.Block request -> request.space();
                        case Service.Scratch _ -> Service.Space.GENERAL_STATE;
                        case Service.Pixels request -> {
                            images.add(ImageUse.of(request));
                            yield null;
                        }
                        case Service.MediaBlock request -> {
                            images.add(ImageUse.of(request));
                            yield null;
                        }
                        case null, default -> null;
                    };
            if (space != null && space.isStateless()) {
                isStateless = true;
            } else if (space != null && space.index() < KernelInfo.MAX_SURFACES) {
                buffers.add(space.index());
            }
        }
        if (images.size() > ThreadAbi.MAX_IMAGE_UNITS) {
            throw new IsaException("the kernel uses images in more than " + ThreadAbi.MAX_IMAGE_UNITS + " ways");
        }
        return new Needs(List.copyOf(buffers), List.copyOf(images), isStateless, hasBarriers);
    }

    private static @Nullable Service serviceOf(EuInstruction instruction) {
        try {
            return instruction.extra() instanceof Message message ? Services.of(message) : null;
        } catch (IsaException e) {
            throw e.at(instruction);
        }
    }
}
