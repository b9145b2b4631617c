/** OpenCL C's built-in functions: what a call of each becomes in the IR, and the host's half of printf. */
@NullMarked
package org.cruller.backend.builtins;

import org.jspecify.annotations.NullMarked;
