package org.cruller.backend.codegen;

import org.jspecify.annotations.Nullable;

/**
 * Each lane's offset in a region, as {@code rest + scale * index}, wrapping at 64 bits.
 *
 * @param rest a scalar i64
 * @param index a vector of i32 or i64, or null for the lane's own number
 * @param signed how an i32 index is extended
 */
record Offsets(Operand rest, long scale, @Nullable Operand index, boolean signed) {}
