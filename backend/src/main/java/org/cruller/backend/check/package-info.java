/** Instruments a kernel to find races, divergent barriers, misaligned accesses and uninitialised values, and judges what it sees. */
@NullMarked
package org.cruller.backend.check;

import org.jspecify.annotations.NullMarked;
