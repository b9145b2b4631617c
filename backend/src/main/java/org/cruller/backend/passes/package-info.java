/** Transformations of a function, one in each file. Each says whether it changed anything. */
@NullMarked
package org.cruller.backend.passes;

import org.jspecify.annotations.NullMarked;
