/** Serves each client an emulated device of its own. */
@NullMarked
package org.cruller.remote.server;

import org.jspecify.annotations.NullMarked;
