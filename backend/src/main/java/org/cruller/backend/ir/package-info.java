/**
 * The intermediate representation: SSA functions that describe what one work-item does.
 *
 * <p>The records that passes compare spell out {@code equals} and {@code hashCode}, since
 * the generated ones take milliseconds each to link on the way to the first launch.
 */
@NullMarked
package org.cruller.backend.ir;

import org.jspecify.annotations.NullMarked;
