package org.cruller.backend.binary;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.abi.ProgramVariables;
import org.cruller.backend.ir.Function;

/**
 * A program whose functions all meet the {@link KernelContract}.
 *
 * @param blocks the kernels made of the blocks that it enqueues
 */
public record LinkedProgram(List<Function> kernels, List<Function> blocks, ProgramVariables variables) {
    /** The kernels, then the blocks. */
    public List<Function> functions() {
        List<Function> all = new ArrayList<>(kernels);
        all.addAll(blocks);
        return all;
    }
}
