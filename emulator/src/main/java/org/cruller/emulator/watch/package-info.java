/** Shows what passes the two seams: callbacks, ioctls and batches. */
@NullMarked
package org.cruller.emulator.watch;

import org.jspecify.annotations.NullMarked;
