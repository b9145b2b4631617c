/**
 * Gen9's commands and state. Each layout is here once, for the driver that writes it and the emulator that reads it.
 * They work on arrays of dwords, which move to and from device memory in one copy.
 */
@NullMarked
package org.cruller.intel.gen9;

import org.jspecify.annotations.NullMarked;
