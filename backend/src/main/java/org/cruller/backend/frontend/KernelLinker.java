package org.cruller.backend.frontend;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.GlobalLayout;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.binary.KernelContract;
import org.cruller.backend.builtins.BuiltinLibrary;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.passes.Inliner;
import org.cruller.backend.passes.NarrowIndices;
import org.cruller.backend.passes.PromoteAllocations;
import org.cruller.backend.passes.Scalarize;
import org.cruller.backend.passes.Simplify;
import org.cruller.backend.passes.SplitOddAccesses;
import org.jspecify.annotations.Nullable;

/** Makes each kernel of a module self-contained, so that it meets the {@link KernelContract}. */
final class KernelLinker implements Inliner.Callees {
    private final LlvmModule module;
    private final BuiltinLibrary builtins;
    private final Map<String, Function> callees = new HashMap<>();

    KernelLinker(LlvmModule module, BuiltinLibrary builtins) {
        this.builtins = builtins;
        this.module = module;
    }

    /**
     * The kernels, in source order.
     *
     * @throws IrException for what the program may not do, such as calling a function that does not exist
     */
    List<Function> link() {
        List<Function> kernels = new ArrayList<>();
        for (String name : module.kernelNames()) {
            Function kernel = requireNonNull(module.function(name));
            Inliner.run(kernel, this);
            builtins.link(kernel);
            requireNoCalls(kernel);
            lower(kernel);
            describeMemory(kernel);
            KernelContract.check(kernel);
            kernels.add(kernel);
        }
        return kernels;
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
                throw new IrException(instruction.source(), "function '" + callee.name() + "' is not defined");
            }
        }
    }

    private static void lower(Function kernel) {
        Scalarize.run(kernel);
        SplitOddAccesses.run(kernel);
        NarrowIndices.run(kernel);
        // A promoted pointer or index can make the offsets into another variable constant.
        do {
            Scalarize.run(kernel);
            Simplify.run(kernel);
        } while (PromoteAllocations.run(kernel));
    }

    private static void describeMemory(Function kernel) {
        KernelInfo info = kernel.kernel();
        kernel.setKernel(new KernelInfo(
                info.name(),
                info.parameters(),
                info.payloadBytes(),
                GlobalLayout.of(kernel, AddressSpace.LOCAL).size(),
                KernelContract.privateBytes(kernel),
                info.requiredLocalSize(),
                info.attributes(),
                info.uniformGroups(),
                info.printfBti(),
                info.printfStrings(),
                null));
    }
}
