/** What can be known of Gen9 code before it runs: where a thread goes, which channels are on, and what registers hold. */
@NullMarked
package org.cruller.backend.gen9.flow;

import org.jspecify.annotations.NullMarked;
