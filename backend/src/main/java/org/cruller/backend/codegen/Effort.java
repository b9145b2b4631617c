package org.cruller.backend.codegen;

import java.util.List;

/** How hard LLVM works on a kernel. That was optimised before it was vectorized, so only cleaning up is left. */
enum Effort {
    FULL("mem2reg,instsimplify,simplifycfg,early-cse,adce,loop-mssa(licm),simplifycfg"),

    /**
     * Shares and hoists nothing. Each value that is made to live through a whole kernel costs the register allocator
     * time in every block, and so the square of the kernel's size.
     */
    LOCAL("simplifycfg,mem2reg,instsimplify,adce,simplifycfg"),
    /** Leaves variables in memory too, since making values of them takes time for each in every block. */
    LEAST("simplifycfg,instsimplify,adce,simplifycfg");

    /** About 1,500 memory accesses, or 700 barriers. Up to here the full effort takes a few seconds. */
    private static final int MOST_BLOCKS_FOR_FULL = 6000;

    private static final int MOST_BLOCKS_FOR_LOCAL = 20_000;
    private static final List<String> NO_CODE_MOTION = List.of(
            "-mllvm=-disable-machine-licm",
            "-mllvm=-disable-machine-cse",
            "-mllvm=-disable-machine-sink",
            "-mllvm=-disable-lsr",
            "-mllvm=-disable-cgp");

    private static final String LABEL_END = ":\n";

    private final String cleanUp;

    Effort(String cleanUp) {
        this.cleanUp = cleanUp;
    }

    static Effort suiting(String module) {
        int blocks = 0;
        for (int at = module.indexOf(LABEL_END); at >= 0; at = module.indexOf(LABEL_END, at + 1)) {
            blocks++;
        }
        return blocks > MOST_BLOCKS_FOR_LOCAL ? LEAST : blocks > MOST_BLOCKS_FOR_FULL ? LOCAL : FULL;
    }

    String passes() {
        return "function(" + cleanUp + "),coro-cond(coro-early,cgscc(coro-split),coro-cleanup),globaldce";
    }

    /** For lld's code generator. */
    List<String> options() {
        return this == FULL ? List.of() : NO_CODE_MOTION;
    }
}
