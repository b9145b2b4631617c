package org.cruller.intel.dump;

import java.lang.foreign.MemorySegment;

/** Turns a kernel in the instruction heap into lines of text. */
@FunctionalInterface
public interface Disassembler {
    Disassembler NONE = _ -> "";

    /** The bytes start with the kernel, and go on past its end unless it is one of Cruller's kernel images. */
    String disassemble(MemorySegment code);
}
