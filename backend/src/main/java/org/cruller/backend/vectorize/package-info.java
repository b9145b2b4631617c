/** Prepares a kernel to run many work-items at once, one in each SIMD lane: regions, shapes, masks and barriers. */
@NullMarked
package org.cruller.backend.vectorize;

import org.jspecify.annotations.NullMarked;
