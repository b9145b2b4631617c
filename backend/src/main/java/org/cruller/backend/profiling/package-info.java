/** In-kernel profiling: the pass that inserts probes, and the buffer that they fill. */
@NullMarked
package org.cruller.backend.profiling;

import org.jspecify.annotations.NullMarked;
