package org.cruller.backend.gen9.flow;

import java.util.List;

/**
 * How a launch starts its threads, as far as their machine code takes it for granted.
 *
 * @param channels 8, 16 or 32
 * @param isFull whether even a group's last thread has all its channels on
 * @param ownRegisters how many registers from r1 on differ between the threads of a group
 * @param sharedRegisters how many after those are the same for all
 * @param idStrides for own registers from r1 on: 0 or 1 if each eight words rise by that, and else -1
 */
public record ThreadShape(
        int channels, boolean isFull, int ownRegisters, int sharedRegisters, List<Integer> idStrides) {
    /** The mask of a thread that has all its channels on. */
    public int allChannels() {
        return -1 >>> (Integer.SIZE - channels);
    }
}
