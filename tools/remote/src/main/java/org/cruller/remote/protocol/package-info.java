/** The messages between a client and a server, with their one encoding. See docs/remote-protocol.md. */
@NullMarked
package org.cruller.remote.protocol;

import org.jspecify.annotations.NullMarked;
