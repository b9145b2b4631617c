package org.cruller.backend.gen9.flow;

import java.util.List;
import org.cruller.backend.gen9.isa.Argument;
import org.cruller.backend.gen9.isa.Argument.Indirect;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.IsaException;

/**
 * All that is known of a kernel's code for one shape of thread.
 *
 * @param hasIndirectOperands whether any operand goes through the address register
 */
public record Facts(
        ThreadShape shape,
        ThreadFlow flow,
        Blending blending,
        Strides strides,
        RoundingModes rounding,
        boolean flushesDenormals,
        boolean hasIndirectOperands) {

    public static Facts of(List<EuInstruction> kernel, ThreadShape shape) {
        List<EuInstruction> code = EarlyOuts.skip(kernel);
        ThreadFlow flow = new ThreadFlow(code);
        Footprint[] footprints = new Footprint[code.size()];
        boolean isIndirect = false;
        for (int i = 0; i < footprints.length; i++) {
            EuInstruction instruction = code.get(i);
            try {
                footprints[i] = new Footprint(instruction);
            } catch (IsaException e) {
                throw e.at(instruction);
            }
            isIndirect |= instruction.destination() instanceof Indirect;
            for (Argument source : instruction.sources()) {
                isIndirect |= source instanceof Indirect;
            }
        }
        Blending blending = new Blending(flow, footprints, shape.isFull(), isIndirect);
        Strides strides = new Strides(flow, footprints, blending, shape.idStrides(), isIndirect);
        return new Facts(
                shape, flow, blending, strides, new RoundingModes(flow), Denormals.areFlushed(code), isIndirect);
    }
}
