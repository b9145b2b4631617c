/** The cache of build results on disk, which a user's processes share. */
@NullMarked
package org.cruller.backend.cache;

import org.jspecify.annotations.NullMarked;
