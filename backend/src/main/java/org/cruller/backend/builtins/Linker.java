package org.cruller.backend.builtins;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.SubGroups;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.passes.Inliner;
import org.jspecify.annotations.Nullable;

/** Links one kernel. Each round expands its calls and inlines the library's functions, which bring the next calls. */
final class Linker implements Inliner.Callees {
    private final Function kernel;
    private final CompiledLibrary library;
    private final Map<Instruction, Function> callees = new HashMap<>();
    private final Map<String, Signature> signatures = new HashMap<>();
    private @Nullable PrintfCalls printf;
    private boolean usesRequests;

    Linker(Function kernel, CompiledLibrary library) {
        this.kernel = kernel;
        this.library = library;
    }

    void run() {
        do {
            callees.clear();
            Map<Value, Value> results = new HashMap<>();
            for (Block block : kernel.blocks()) {
                expandCalls(block, results);
            }
            kernel.replaceUses(results);
        } while (!callees.isEmpty() && Inliner.run(kernel, this));
        if (printf != null) {
            printf.finish();
        }
        if (usesRequests) {
            EnqueueFunctions.bindRequests(kernel);
        }
    }

    @Override
    public @Nullable Function resolve(Instruction call) {
        return callees.get(call);
    }

    private void expandCalls(Block block, Map<Value, Value> results) {
        List<Instruction> expanded = new ArrayList<>();
        for (Instruction instruction : block.instructions()) {
            Block replacement = new Block();
            Value result = instruction.op() == Op.CALL ? expand(instruction, replacement) : null;
            if (result == null) {
                expanded.add(instruction);
            } else {
                expanded.addAll(replacement.instructions());
                results.put(instruction, result);
            }
        }
        block.instructions().clear();
        block.instructions().addAll(expanded);
    }

    private @Nullable Value expand(Instruction instruction, Block replacement) {
        String symbol = ((Detail.Name) instruction.detail()).name();
        Signature signature = signatures.get(symbol);
        if (signature == null) {
            signature = Signature.parse(symbol);
            signatures.put(symbol, signature);
        }
        Call call = new Call(signature, instruction.operands(), instruction.type());
        try {
            Value result = expand(new Code(replacement, instruction.source(), callees), call);
            boolean fits = result != null
                    && (call.result() instanceof Type.Nothing || result.type().equals(call.result()));
            return fits ? result : null;
        } catch (Call.NoSuchOverload e) {
            return null;
        }
    }

    private @Nullable Value expand(Code code, Call call) {
        String name = call.name();
        if (name.equals("printf")) {
            if (printf == null) {
                printf = new PrintfCalls(kernel);
            }
            return printf.expand(code, call);
        }
        if (name.startsWith(ImageFunctions.FIELD_PREFIX)) {
            return ImageFunctions.expandField(code, call);
        }
        usesRequests |= name.equals(EnqueueFunctions.REQUESTS);
        Value shared = mayUseSharedMemory(call) ? expandOnSharedMemory(code, call) : null;
        if (shared != null) {
            return shared;
        }
        // But for these, a name that is not mangled is the program's own.
        if (call.signature().parameters().isEmpty() && !name.startsWith("__to_")) {
            return null;
        }
        Value result = new WorkItemFunctions(code).expand(call);
        if (result == null && name.contains("_group")) {
            result = expandOnGroups(code, call);
        }
        return result != null ? result : expandOnData(code, call);
    }

    /** Spares other kernels the loading of those classes. */
    private static boolean mayUseSharedMemory(Call call) {
        String name = call.name();
        return call.signature().parameters().isEmpty()
                ? name.startsWith("__")
                : name.contains("event")
                        || name.contains("queue")
                        || name.startsWith("ndrange")
                        || name.endsWith("reserve_id");
    }

    private @Nullable Value expandOnSharedMemory(Code code, Call call) {
        Value result = LayoutFunctions.expand(code, call);
        result = result != null ? result : PipeFunctions.expand(code, library, call);
        return result != null ? result : EnqueueFunctions.expand(code, library, call);
    }

    private @Nullable Value expandOnGroups(Code code, Call call) {
        SubGroupFunctions subGroup = new SubGroupFunctions(code, SubGroups.size(kernel.kernel()));
        Value result = subGroup.expand(call);
        if (result == null) {
            result = new Collectives(code, subGroup, call).expand();
        }
        return result != null ? result : new BlockFunctions(code, library, subGroup, call).expand();
    }

    private @Nullable Value expandOnData(Code code, Call call) {
        String name = call.name();
        if (name.startsWith("atom")) {
            return new AtomicFunctions(code).expand(call);
        }
        if (call.declared(0).tag().startsWith("ocl_image")) {
            return new ImageFunctions(code, call).expand();
        }
        Value result = new MemoryFunctions(code, library).expand(call);
        if (result == null) {
            result = new VectorFunctions(code, library).expand(call);
        }
        return result != null ? result : new ElementwiseFunctions(code, library).expand(call);
    }
}
