/** The Java side of the library that gives a process an emulated render node. */
@NullMarked
package org.cruller.emulator.preload;

import org.jspecify.annotations.NullMarked;
