package org.cruller.backend.vectorize;

/**
 * The host's vector registers.
 *
 * @param lanes how many ints each holds
 */
public record RegisterFile(int count, int lanes) {}
