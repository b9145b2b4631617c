/** An i915 render node in software: memory objects, contexts, a command streamer and the threads that run kernels. */
@NullMarked
package org.cruller.emulator;

import org.jspecify.annotations.NullMarked;
