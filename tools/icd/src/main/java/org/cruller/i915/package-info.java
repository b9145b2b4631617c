/** The Java side of the library that gives a process an emulated render node. */
@NullMarked
package org.cruller.i915;

import org.jspecify.annotations.NullMarked;
