package org.cruller.backend.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.KernelInfo;
import org.jspecify.annotations.Nullable;

/** A kernel or a function that kernels call. The first block is the entry, and nothing jumps to it. */
public final class Function {
    private final String name;
    private final Type result;
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private @Nullable KernelInfo kernel;
    private @Nullable ProfilingInfo profiling;

    public Function(String name, Type result, List<Type> parameterTypes) {
        this.name = name;
        this.result = result;
        for (Type type : parameterTypes) {
            parameters.add(new Parameter(parameters.size(), type));
        }
    }

    public String name() {
        return name;
    }

    public Type result() {
        return result;
    }

    public List<Parameter> parameters() {
        return Collections.unmodifiableList(parameters);
    }

    /** The blocks, which passes edit in place. */
    public List<Block> blocks() {
        return blocks;
    }

    public Block entry() {
        return blocks.getFirst();
    }

    public Block addBlock() {
        Block block = new Block();
        blocks.add(block);
        return block;
    }

    public boolean isKernel() {
        return kernel != null;
    }

    /** How this kernel is launched: its arguments, binding table indices and printf formats. */
    public KernelInfo kernel() {
        return requireNonNull(kernel, "not a kernel");
    }

    public void setKernel(KernelInfo info) {
        kernel = info;
    }

    /** How this kernel is to be profiled, if at all. It gets that from its {@link Unit}. */
    public @Nullable ProfilingInfo profiling() {
        return profiling;
    }

    void setProfiling(@Nullable ProfilingInfo info) {
        profiling = info;
    }

    /** A copy of the list of all instructions, in block order. */
    public List<Instruction> instructions() {
        List<Instruction> all = new ArrayList<>();
        for (Block block : blocks) {
            all.addAll(block.instructions());
        }
        return all;
    }

    /** Replaces every use of each key by its value, following chains. Values keep no lists of their uses. */
    public void replaceUses(Map<? extends Value, ? extends Value> replacements) {
        if (replacements.isEmpty()) {
            return;
        }
        for (Block block : blocks) {
            for (Instruction instruction : block.instructions()) {
                instruction.replaceOperands(replacements);
            }
        }
    }

    /** Replaces the uses of the keys, and takes those that are instructions out of their blocks. */
    public void replaceInstructions(Map<? extends Value, ? extends Value> replacements) {
        if (replacements.isEmpty()) {
            return;
        }
        for (Block block : blocks) {
            block.instructions().removeAll(replacements.keySet());
        }
        replaceUses(replacements);
    }
}
