/** What a compiled kernel and those who launch it agree on: arguments, the payload and binding table indices. */
@NullMarked
package org.cruller.backend.abi;

import org.jspecify.annotations.NullMarked;
