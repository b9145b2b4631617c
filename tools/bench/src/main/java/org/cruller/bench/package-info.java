/** The benchmarks behind {@code cruller bench}. */
@NullMarked
package org.cruller.bench;

import org.jspecify.annotations.NullMarked;
