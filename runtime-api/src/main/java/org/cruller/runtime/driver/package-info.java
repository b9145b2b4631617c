/** The callback table between the runtime and a device. Users may wrap or replace it. */
@NullMarked
package org.cruller.runtime.driver;

import org.jspecify.annotations.NullMarked;
