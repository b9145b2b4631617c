package org.cruller.backend.passes;

import static java.util.Objects.requireNonNull;

import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.ProfilingInfo;
import org.cruller.backend.ir.Type;
import org.cruller.backend.profiling.ProbeType;

/** Leaves a kernel one return, in a new last block. A profiled kernel stores its profile just before it. */
public final class LowerReturns {
    private LowerReturns() {}

    public static void run(Function kernel) {
        Block exit = new Block();
        for (Block block : kernel.blocks()) {
            if (block.terminator().op() == Op.RETURN) {
                block.instructions().removeLast();
                new Builder(block).jump(exit);
            }
        }
        Builder builder = new Builder(exit);
        ProfilingInfo profiling = kernel.profiling();
        if (profiling != null) {
            builder.emit(
                    Op.STORE_PROFILING,
                    Type.VOID,
                    Constant.i32(requireNonNull(kernel.kernel().profiling()).bti()),
                    Constant.i32(profiling.logsThreads() ? ProbeType.LOGS : 0));
        }
        builder.emit(Op.RETURN, Type.VOID);
        kernel.blocks().add(exit);
    }
}
