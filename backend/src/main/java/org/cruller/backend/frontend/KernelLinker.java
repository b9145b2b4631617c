package org.cruller.backend.frontend;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.BufferRules;
import org.cruller.backend.abi.GlobalLayout;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.ProgramVariables;
import org.cruller.backend.binary.KernelContract;
import org.cruller.backend.binary.LinkedProgram;
import org.cruller.backend.builtins.BuiltinLibrary;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.passes.Inliner;
import org.cruller.backend.passes.NarrowIndices;
import org.cruller.backend.passes.NullTests;
import org.cruller.backend.passes.PromoteAllocations;
import org.cruller.backend.passes.ResolveSpaces;
import org.cruller.backend.passes.Scalarize;
import org.cruller.backend.passes.Simplify;
import org.cruller.backend.passes.SplitOddAccesses;
import org.jspecify.annotations.Nullable;

/** Makes each kernel of a module self-contained, so that it meets the {@link KernelContract}. */
final class KernelLinker implements Inliner.Callees {
    private final LlvmModule module;
    private final BuiltinLibrary builtins;
    private final boolean forChecks;
    private final Map<String, Function> callees = new HashMap<>();
    private final EnqueuedBlocks enqueued = new EnqueuedBlocks();

    KernelLinker(LlvmModule module, BuiltinLibrary builtins, boolean forChecks) {
        this.forChecks = forChecks;
        this.builtins = builtins;
        this.module = module;
    }

    /**
     * The program, with its kernels in source order.
     *
     * @throws IrException for what the program may not do, such as calling a function that does not exist
     */
    LinkedProgram link() {
        List<Function> kernels = new ArrayList<>();
        for (String name : module.kernelNames()) {
            kernels.add(link(requireNonNull(module.function(name))));
        }
        List<Function> blocks = new ArrayList<>();
        // Linking a block finds those that it enqueues in turn.
        while (blocks.size() < enqueued.all().size()) {
            blocks.add(linkBlock(enqueued.all().get(blocks.size())));
        }
        List<Function> all = new ArrayList<>(kernels);
        all.addAll(blocks);
        ProgramVariables variables = PlaceVariables.run(all, !blocks.isEmpty());
        for (Function kernel : all) {
            describeMemory(kernel, variables);
            if (forChecks) {
                kernel.setKernel(BufferRules.withRoom(kernel.kernel()));
            }
            KernelContract.check(kernel);
        }
        return new LinkedProgram(kernels, blocks, variables);
    }

    private Function link(Function kernel) {
        Inliner.run(kernel, this);
        enqueued.numberIn(kernel);
        if (forChecks) {
            KeepOrdering.run(kernel);
        }
        builtins.link(kernel);
        requireNoCalls(kernel);
        lower(kernel);
        return kernel;
    }

    private Function linkBlock(EnqueuedBlocks.Enqueued block) {
        Function function = module.function(block.symbol());
        if (function == null) {
            throw new IrException("block '" + block.symbol() + "' is not defined");
        }
        Function kernel = BlockKernels.takingCaptures(link(BlockKernels.takingLiteral(function, block.literalBytes())));
        lower(kernel);
        return kernel;
    }

    @Override
    public @Nullable Function resolve(Instruction call) {
        String name = ((Detail.Name) call.detail()).name();
        if (!callees.containsKey(name) && module.functionNames().contains(name)) {
            callees.put(name, requireNonNull(module.function(name)));
        }
        return callees.get(name);
    }

    private static void requireNoCalls(Function kernel) {
        for (Instruction instruction : kernel.instructions()) {
            if (instruction.op() == Op.CALL && instruction.detail() instanceof Detail.Name callee) {
                throw new IrException(instruction.source(), BuiltinLibrary.describeMissing(callee.name()));
            }
        }
    }

    private void lower(Function kernel) {
        Scalarize.run(kernel);
        SplitOddAccesses.run(kernel);
        NarrowIndices.run(kernel);
        // A promoted pointer or index can make the offsets into another variable constant.
        do {
            Scalarize.run(kernel);
            Simplify.run(kernel);
        } while (ResolveSpaces.run(kernel) || NullTests.run(kernel) || PromoteAllocations.run(kernel, forChecks));
    }

    private static void describeMemory(Function kernel, ProgramVariables variables) {
        KernelInfo info = kernel.kernel()
                .withMemory(GlobalLayout.of(kernel, AddressSpace.LOCAL).size(), KernelContract.privateBytes(kernel));
        // Also for a kernel that names no variable, since it may find the address of one in memory.
        kernel.setKernel(variables.isEmpty() ? info : info.withVariables(info.surfaceCount()));
    }
}
