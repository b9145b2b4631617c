/** Facts about a function's control flow. Each is a snapshot, to be computed again after the blocks change. */
@NullMarked
package org.cruller.backend.analysis;

import org.jspecify.annotations.NullMarked;
