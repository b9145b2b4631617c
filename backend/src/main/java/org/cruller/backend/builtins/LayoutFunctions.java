package org.cruller.backend.builtins;

import java.util.List;
import org.cruller.backend.abi.EnqueueLayout;
import org.cruller.backend.abi.PipeLayout;
import org.cruller.backend.frontend.BlockTransfer;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** What {@code shared_memory.h} declares: the constants of a layout, and a copy whose size the linker knows. */
final class LayoutFunctions {
    private static final String PIPE = "__cruller_pipe_";
    private static final String ENQUEUE = "__cruller_enqueue_";

    private LayoutFunctions() {}

    static @Nullable Value expand(Code code, Call call) {
        String name = call.name();
        try {
            if (name.startsWith(PIPE)) {
                return Constant.i64(
                        PipeLayout.valueOf(name.substring(PIPE.length())).value());
            }
            if (name.startsWith(ENQUEUE)) {
                return Constant.i64(
                        EnqueueLayout.valueOf(name.substring(ENQUEUE.length())).value());
            }
        } catch (IllegalArgumentException e) {
            return null;
        }
        return name.equals("__cruller_copy") && call.argument(3) instanceof Constant alignment
                ? code.call(
                        copier(call, (int) alignment.bits()), call.arguments().subList(0, 2))
                : null;
    }

    private static Function copier(Call call, int alignment) {
        if (!(call.argument(2) instanceof Constant bytes)) {
            throw new Call.NoSuchOverload();
        }
        Function copier = new Function(
                "copy",
                Type.VOID,
                List.of(call.argument(0).type(), call.argument(1).type()));
        Builder builder = new Builder(copier.addBlock());
        new BlockTransfer(copier, builder, bytes, alignment, false)
                .copy(copier.parameters().get(0), copier.parameters().get(1));
        builder.emit(Op.RETURN, Type.VOID);
        return copier;
    }
}
