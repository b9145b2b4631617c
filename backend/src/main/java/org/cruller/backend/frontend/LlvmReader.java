package org.cruller.backend.frontend;

import static java.util.Objects.requireNonNull;

import org.cruller.backend.ir.Unit;

/** Reads the textual LLVM IR that clang writes for spir64. */
public final class LlvmReader {
    private LlvmReader() {}

    /**
     * Reads every function. {@link LlvmModule} reads single ones.
     *
     * @throws org.cruller.backend.ir.IrException if the text uses something that the IR cannot express
     */
    public static Unit read(String text) {
        LlvmModule module = new LlvmModule(text);
        Unit unit = new Unit();
        for (String name : module.functionNames()) {
            unit.add(requireNonNull(module.function(name)));
        }
        return unit;
    }
}
