/** Tests on an emulated device. Start at {@link org.cruller.junit.CrullerTest}. */
@NullMarked
package org.cruller.junit;

import org.jspecify.annotations.NullMarked;
