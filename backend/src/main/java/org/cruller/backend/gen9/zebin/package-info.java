/** Builds programs with Intel's offline compiler, and reads its output. */
@NullMarked
package org.cruller.backend.gen9.zebin;

import org.jspecify.annotations.NullMarked;
