/**
 * Kernel timing and its reports. It only listens to the runtime. Start at {@link org.cruller.perf.KernelTimer}.
 */
@NullMarked
package org.cruller.perf;

import org.jspecify.annotations.NullMarked;
