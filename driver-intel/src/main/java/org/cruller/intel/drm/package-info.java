/** The boundary with the kernel's i915 driver: its calls, request numbers, structures and error numbers. */
@NullMarked
package org.cruller.intel.drm;

import org.jspecify.annotations.NullMarked;
