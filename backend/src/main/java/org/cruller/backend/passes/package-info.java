/**
 * Transformations of one work-item's function that hold for any launch, one in each file. Those that are repeated say
 * whether they changed anything. {@code KernelLinker} gives their order.
 */
@NullMarked
package org.cruller.backend.passes;

import org.jspecify.annotations.NullMarked;
