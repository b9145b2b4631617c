package org.cruller.backend.gen9.translate;

import java.util.List;
import org.cruller.backend.codegen.LlvmFile;
import org.cruller.backend.codegen.Target;
import org.cruller.backend.gen9.flow.Facts;
import org.cruller.backend.gen9.flow.ThreadShape;
import org.cruller.backend.gen9.isa.EuInstruction;

/** Turns a Gen9 kernel into the text of an LLVM module, with the entry point that {@link ThreadAbi} describes. */
public final class Translator {
    /** The registers' bits pass through casts and shuffles, which only instcombine sees through. */
    public static final String PASSES = "function(mem2reg,instsimplify,simplifycfg,adce,early-cse,"
            + "instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm),simplifycfg),globaldce";

    private Translator() {}

    /** In stoppable code, loops look at the dispatch's stop flag. */
    public static String llvmText(List<EuInstruction> kernel, ThreadShape shape, Target target, boolean isStoppable) {
        Facts facts = Facts.of(kernel, shape);
        Needs needs = Needs.of(kernel);
        Usage usage = new Usage(facts.flow());
        new ThreadWriter(new LlvmFile(target), facts, needs, usage, isStoppable).write();
        usage.solve();
        LlvmFile file = new LlvmFile(target);
        file.claim(ThreadWriter.NAME);
        new ThreadWriter(file, facts, needs, usage, isStoppable).write();
        new GroupLoop(file, shape, needs.hasBarriers()).write(isStoppable, facts.flushesDenormals());
        return file.toString();
    }
}
