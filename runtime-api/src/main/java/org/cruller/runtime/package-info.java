/**
 * The Java API, which is also the OpenCL object model. It checks every argument, orders commands and completes events;
 * all that touches a device goes through the callback table. Start at {@link org.cruller.runtime.Device}.
 */
@NullMarked
package org.cruller.runtime;

import org.jspecify.annotations.NullMarked;
