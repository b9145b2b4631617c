package org.cruller.backend.codegen;

import java.util.List;
import java.util.stream.Stream;
import org.cruller.backend.vectorize.Mapping;
import org.cruller.backend.vectorize.Specialisation;

/** How hard LLVM works on a kernel. That was optimised before it was vectorized, so only cleaning up is left. */
public enum Effort {
    /** Selects instructions and registers in one pass each, so every value that outlives its block has a place on the stack. */
    QUICK("mem2reg,adce,simplifycfg"),
    FULL("mem2reg,instsimplify,simplifycfg,early-cse,adce,loop-mssa(licm),simplifycfg"),
    /** For a lone work-item. Splits off the rounds of a loop that are in bounds, and makes those the lanes. */
    ALONG_LOOPS(FULL.cleanUp
            + ",loop(loop-rotate),irce,loop(indvars),irce,simplifycfg,loop-mssa(licm),loop-vectorize,simplifycfg"),

    /**
     * Shares and hoists nothing. Each value that is made to live through a whole kernel costs the register allocator
     * time in every block, and so the square of the kernel's size.
     */
    LOCAL("simplifycfg,mem2reg,instsimplify,adce,simplifycfg"),
    /** Leaves variables in memory too, since making values of them takes time for each in every block, and blocks in order. */
    LEAST("simplifycfg,instsimplify,adce,simplifycfg");

    /** About 1,500 memory accesses, or 700 barriers. Up to here the full effort takes a few seconds. */
    private static final int MOST_BLOCKS_FOR_FULL = 6000;

    /** As much text as that many blocks usually have. Sharing takes the square of the constants in one block, too. */
    private static final int MOST_CHARACTERS_FOR_FULL = 1_500_000;

    private static final int MOST_BLOCKS_FOR_LOCAL = 20_000;

    /** Keeps the quick code's frame to a few tens of KiB, for small stacks of the host's, and the copying of loops short. */
    private static final int MOST_SMALL_CHARACTERS = 256 << 10;

    private static final List<String> NO_CODE_MOTION = List.of(
            "-mllvm=-disable-machine-licm",
            "-mllvm=-disable-machine-cse",
            "-mllvm=-disable-machine-sink",
            "-mllvm=-disable-lsr",
            "-mllvm=-disable-cgp");

    private static final List<String> NO_ORDERING =
            List.of("-mllvm=-disable-block-placement", "-mllvm=-enable-misched=0");

    private static final String LABEL_END = ":\n";

    private final String cleanUp;

    Effort(String cleanUp) {
        this.cleanUp = cleanUp;
    }

    /** The effort for a kernel of ordinary size. */
    public static Effort suiting(Specialisation facts) {
        if (facts.has(Specialisation.Fact.BRIEF)) {
            return QUICK;
        }
        return facts.mapping() == Mapping.SPAN && facts.mostLanes() == 1 ? ALONG_LOOPS : FULL;
    }

    /** This effort, unless the module is too large for it. */
    Effort fittedTo(String module) {
        if (this != FULL && module.length() <= MOST_SMALL_CHARACTERS) {
            return this;
        }
        int blocks = 0;
        for (int at = module.indexOf(LABEL_END); at >= 0; at = module.indexOf(LABEL_END, at + 1)) {
            blocks++;
        }
        if (blocks > MOST_BLOCKS_FOR_LOCAL) {
            return LEAST;
        }
        return blocks > MOST_BLOCKS_FOR_FULL || module.length() > MOST_CHARACTERS_FOR_FULL ? LOCAL : FULL;
    }

    String passes() {
        return "function(" + cleanUp + "),coro-cond(coro-early,cgscc(coro-split),coro-cleanup),globaldce";
    }

    /** For lld's code generator. */
    List<String> options() {
        return switch (this) {
            case QUICK -> List.of("--lto-CGO0");
            case FULL, ALONG_LOOPS -> List.of();
            case LOCAL -> NO_CODE_MOTION;
            case LEAST ->
                Stream.concat(NO_CODE_MOTION.stream(), NO_ORDERING.stream()).toList();
        };
    }
}
