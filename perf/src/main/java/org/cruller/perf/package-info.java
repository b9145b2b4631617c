/**
 * The profiling tools, which only listen to the runtime: {@link org.cruller.perf.KernelTimer}, {@link
 * org.cruller.perf.LineProfiler}, {@link org.cruller.perf.ChromeTrace} and {@link org.cruller.perf.HtmlReport}.
 */
@NullMarked
package org.cruller.perf;

import org.jspecify.annotations.NullMarked;
