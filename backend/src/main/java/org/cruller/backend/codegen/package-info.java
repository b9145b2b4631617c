/** Writes a vectorized kernel as LLVM text, with every access checked, and has LLVM make it a shared object. */
@NullMarked
package org.cruller.backend.codegen;

import org.jspecify.annotations.NullMarked;
