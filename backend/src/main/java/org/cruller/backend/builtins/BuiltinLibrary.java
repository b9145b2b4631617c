package org.cruller.backend.builtins;

import org.cruller.backend.ir.Function;

/** OpenCL C's built-in functions. Thread-safe; keep one, since it remembers what it has read. */
public final class BuiltinLibrary {
    private final CompiledLibrary library = new CompiledLibrary();

    /**
     * Replaces each call of a built-in by its code, and leaves all other calls. If the kernel prints, its {@code
     * KernelInfo} gains the strings and the buffer's binding table index.
     *
     * @param kernel a kernel whose calls of the program's own functions are inlined
     * @throws org.cruller.backend.ir.IrException if the kernel passes a limit
     */
    public void link(Function kernel) {
        new Linker(kernel, library).run();
    }

    /** Says that there is no such function, by the name that the source gives it. */
    public static String describeMissing(String symbol) {
        String name = Signature.parse(symbol).name();
        return "function '" + name + "' is not defined" + (name.equals(symbol) ? "" : " for these argument types");
    }
}
