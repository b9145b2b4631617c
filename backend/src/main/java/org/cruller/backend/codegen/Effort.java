package org.cruller.backend.codegen;

import java.util.List;

/** How hard LLVM works on a kernel. That was optimised before it was vectorized, so only cleaning up is left. */
enum Effort {
    FULL("mem2reg,instsimplify,simplifycfg,early-cse,adce,loop-mssa(licm),simplifycfg", List.of()),

    /**
     * Shares and hoists nothing. Each value that is made to live through a whole kernel costs the register allocator
     * time in every block, and so the square of the kernel's size.
     */
    LOCAL(
            "simplifycfg,mem2reg,instsimplify,adce,simplifycfg",
            List.of(
                    "-mllvm=-disable-machine-licm",
                    "-mllvm=-disable-machine-cse",
                    "-mllvm=-disable-machine-sink",
                    "-mllvm=-disable-lsr",
                    "-mllvm=-disable-cgp"));

    /** About 1,500 memory accesses, or 700 barriers. Up to here the full effort takes a few seconds. */
    private static final int MOST_BLOCKS = 6000;

    private static final String LABEL_END = ":\n";

    private final String cleanUp;

    @SuppressWarnings("ImmutableEnumChecker") // List.of makes it.
    private final List<String> options;

    Effort(String cleanUp, List<String> options) {
        this.cleanUp = cleanUp;
        this.options = options;
    }

    static Effort suiting(String module) {
        int blocks = 0;
        for (int at = module.indexOf(LABEL_END); at >= 0; at = module.indexOf(LABEL_END, at + 1)) {
            blocks++;
        }
        return blocks > MOST_BLOCKS ? LOCAL : FULL;
    }

    String passes() {
        return "function(" + cleanUp + "),coro-cond(coro-early,cgscc(coro-split),coro-cleanup),globaldce";
    }

    /** For lld's code generator. */
    List<String> options() {
        return options;
    }
}
