/**
 * OpenCL C's built-in functions: what a call of each becomes in the IR, and the host's half of printf. The short ones are
 * built here, and the others come from the library in {@code src/main/opencl}. All are linked when the program is built,
 * but for image reads and writes, which wait for the launch.
 */
@NullMarked
package org.cruller.backend.builtins;

import org.jspecify.annotations.NullMarked;
