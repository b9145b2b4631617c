/** Runs kernel images as machine code on the host: the side of the compiler that a device uses. */
@NullMarked
package org.cruller.backend.exec;

import org.jspecify.annotations.NullMarked;
