/** The commands of {@code cruller}, except for the work of {@code run}, which the launcher script does itself. */
@NullMarked
package org.cruller.cli;

import org.jspecify.annotations.NullMarked;
