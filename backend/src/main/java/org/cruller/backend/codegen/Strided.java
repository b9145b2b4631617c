package org.cruller.backend.codegen;

/**
 * An integer in all lanes, told by scalars.
 *
 * @param base its value in the first lane
 * @param guard whether each lane really adds the stride to the one before; if not, the base means nothing
 */
record Strided(Operand base, long stride, Operand guard) {}
