/** Batches as they are saved in files, and decoded into named commands and state. */
@NullMarked
package org.cruller.intel.dump;

import org.jspecify.annotations.NullMarked;
