package org.cruller.backend.gen9.translate;

import static org.cruller.backend.ir.Type.VOID;

import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;

/** The register with the host's modes for reals. */
final class Mxcsr {
    static final int ROUNDING_SHIFT = 13;
    static final int USUAL = 0x1f80;

    /** Denormal results become zero, and denormal sources count as zero. */
    static final int FLUSHING = USUAL | 0x8040;

    private Mxcsr() {}

    static void set(Code code, Operand value) {
        code.call(VOID, "llvm.x86.sse.ldmxcsr", "", code.variable(value).address());
    }
}
