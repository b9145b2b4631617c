/**
 * OpenCL's C API on top of the Java API. It turns handles and pointers into objects, and exceptions into error codes;
 * the rules about what a call may do belong to the runtime.
 */
@NullMarked
package org.cruller.icd;

import org.jspecify.annotations.NullMarked;
