/** The driver for Gen9 GPUs: buffer objects, launch state and batches, above {@link org.cruller.intel.drm.Drm}. */
@NullMarked
package org.cruller.intel;

import org.jspecify.annotations.NullMarked;
