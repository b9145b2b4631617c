/** The intermediate representation: SSA functions that describe what one work-item does. */
@NullMarked
package org.cruller.backend.ir;

import org.jspecify.annotations.NullMarked;
