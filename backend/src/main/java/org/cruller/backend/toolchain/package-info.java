/** The LLVM programs that ship with Cruller, and how to run them as child processes. */
@NullMarked
package org.cruller.backend.toolchain;

import org.jspecify.annotations.NullMarked;
