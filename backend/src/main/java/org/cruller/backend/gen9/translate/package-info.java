/** Writes Gen9 code as LLVM text, through the same builder as other kernels. A hardware thread becomes a function, and each eight of its channels a vector. */
@NullMarked
package org.cruller.backend.gen9.translate;

import org.jspecify.annotations.NullMarked;
