package org.cruller.backend.vectorize;

import org.cruller.backend.abi.Size3;

/** One work-item of a generated kernel, as plain Java runs it. */
final class WorkItemState {
    static final int VARIABLES = 4;
    static final int PRIVATE_LENGTH = 8;
    /** How many ints of the output each work-item may write, one range's length apart. */
    static final int OUTPUTS = 8;

    final int[] variables = new int[VARIABLES];
    final int[] own = new int[PRIVATE_LENGTH];
    final int[] input;
    final int[] output;
    final int[] totals;
    final int argument;
    final int x;
    final int y;
    final int localIndex;
    final int index;
    final int count;
    final int groupX;

    WorkItemState(int[] input, int[] output, int[] totals, int argument, Size3 global, Size3 local, int x, int y) {
        this.input = input;
        this.output = output;
        this.totals = totals;
        this.argument = argument;
        this.x = x;
        this.y = y;
        localIndex = (int) (y % local.y() * local.x() + x % local.x());
        index = (int) (y * global.x() + x);
        count = (int) global.volume();
        groupX = (int) (x / local.x());
    }

    /** An int of the input; 0 out of bounds. */
    int read(long at) {
        return at >= 0 && at < input.length ? input[(int) at] : 0;
    }

    /** A byte of the input, unsigned; 0 out of bounds. */
    int readByte(long at) {
        return (read(at >> 2) >>> (8 * (int) (at & 3))) & 255;
    }
}
