package org.cruller.backend.gen9.translate;

import java.util.BitSet;
import org.cruller.backend.gen9.flow.ThreadFlow;

/**
 * Which {@link Homes} each instruction reads and writes. A first translation records that, and from it the second knows
 * which results anything will look at, and which must outlast a barrier.
 */
final class Usage {
    private static final BitSet NOTHING = new BitSet();

    private final ThreadFlow flow;
    private final BitSet[] reads;
    private final BitSet[] writes;
    private BitSet[] live = new BitSet[0];
    private BitSet[] liveAtBarrier = new BitSet[0];

    Usage(ThreadFlow flow) {
        this.flow = flow;
        reads = new BitSet[flow.size()];
        writes = new BitSet[flow.size()];
        for (int i = 0; i < reads.length; i++) {
            reads[i] = new BitSet();
            writes[i] = new BitSet();
        }
    }

    void read(int index, int from, int to) {
        reads[index].set(from, to);
    }

    void write(int index, int from, int to) {
        writes[index].set(from, to);
    }

    void solve() {
        live = flow.graph().liveBefore(reads, writes);
        BitSet[] carried = new BitSet[reads.length];
        for (int i = 0; i < carried.length; i++) {
            carried[i] = flow.isBarrier(i) ? live[i] : NOTHING;
        }
        liveAtBarrier = flow.graph().liveBefore(carried, writes);
    }

    /** What may be read after an instruction, or for -1 from the start. */
    BitSet liveAfter(int index) {
        return after(live, index);
    }

    /** The part of that which may reach a barrier first. */
    BitSet carriedAfter(int index) {
        return after(liveAtBarrier, index);
    }

    private BitSet after(BitSet[] before, int index) {
        return before.length == 0
                ? NOTHING
                : index < 0 ? before[0] : flow.graph().after(before, index);
    }
}
