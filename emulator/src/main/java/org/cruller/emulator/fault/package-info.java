/** Makes the device fail on demand: at the callback table, at the node, and in the engine. */
@NullMarked
package org.cruller.emulator.fault;

import org.jspecify.annotations.NullMarked;
