package org.cruller.backend.frontend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Printer;

/** Builds sources with no cache. */
public final class Programs {
    public static final ClangCompiler COMPILER =
            ClangCompiler.fromEnvironment(Map.of("CRULLER_CACHE_DIR", "/dev/null"));

    private Programs() {}

    /** The verified code of the kernel named {@code k}. */
    public static Function kernel(CompiledProgram program) {
        return KernelImage.read(MemorySegment.ofArray(program.kernelImage("k")));
    }

    /** What a kernel stores, in order, if all of it is known when it is built. */
    static List<Long> stored(CompiledProgram program) {
        Function kernel = kernel(program);
        List<Long> stored = new ArrayList<>();
        for (Instruction store : kernel.instructions()) {
            for (int i = 1; store.op() == Op.STORE && i < store.operands().size(); i++) {
                stored.add(assertInstanceOf(Constant.class, store.operand(i), () -> Printer.print(kernel))
                        .bits());
            }
        }
        return stored;
    }

    /** A kernel that stores the expression. */
    static String storing(String expression) {
        return "kernel void k(global long *out) { *out = " + expression + "; }\n";
    }

    static String refusal(BuildException.Kind kind, String source, String options) {
        BuildException refusal = assertThrows(BuildException.class, () -> COMPILER.build(source, options));
        assertEquals(kind, refusal.kind(), refusal.getMessage());
        return refusal.getMessage();
    }
}
