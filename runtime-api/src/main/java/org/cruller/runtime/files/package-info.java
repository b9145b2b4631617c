/** Files that the runtime and its listeners write. Not for programs. */
@NullMarked
package org.cruller.runtime.files;

import org.jspecify.annotations.NullMarked;
