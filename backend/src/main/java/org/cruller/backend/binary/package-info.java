/** The stored forms of kernels and programs. Each layout is written and read in one place. */
@NullMarked
package org.cruller.backend.binary;

import org.jspecify.annotations.NullMarked;
