/** The instruction set of Gen9's execution units: its encodings, and its text as Intel's assembler spells it. */
@NullMarked
package org.cruller.backend.gen9.isa;

import org.jspecify.annotations.NullMarked;
