/** The compiler as a runtime sees it: source in, kernel images out. */
@NullMarked
package org.cruller.backend;

import org.jspecify.annotations.NullMarked;
