/** The compiler's front half: build options, clang, and the reader of the LLVM IR that clang writes. */
@NullMarked
package org.cruller.backend.frontend;

import org.jspecify.annotations.NullMarked;
