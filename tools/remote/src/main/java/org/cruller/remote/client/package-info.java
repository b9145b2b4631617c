/** The driver of a device on a server. It uses a plain socket, so a client loads none of Netty. */
@NullMarked
package org.cruller.remote.client;

import org.jspecify.annotations.NullMarked;
