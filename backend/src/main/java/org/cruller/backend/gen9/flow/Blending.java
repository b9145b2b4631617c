package org.cruller.backend.gen9.flow;

import java.util.BitSet;

/**
 * Finds the instructions that must keep the old values of channels that are off. Most need not: nothing reads those
 * values again, so the instruction may write all channels, and its register does not have to stay alive until then.
 */
public final class Blending {
    private final BitSet results = new BitSet();
    private final BitSet flags = new BitSet();

    /**
     * @param isFull whether threads start with all their channels on
     * @param isOpaque whether the code reaches registers in ways that cannot be followed
     */
    Blending(ThreadFlow flow, Footprint[] footprints, boolean isFull, boolean isOpaque) {
        BitSet masked = new BitSet();
        for (int i = 0; i < flow.size(); i++) {
            masked.set(i, !flow.at(i).channels().ignoresMask() && !(isFull && flow.isConverged(i)));
        }
        if (isOpaque || masked.isEmpty()) {
            results.or(masked);
            flags.or(masked);
            return;
        }
        BitSet[] byChannel = liveness(flow, footprints, false);
        BitSet[] unmasked = liveness(flow, footprints, true);
        for (int i = masked.nextSetBit(0); i >= 0; i = masked.nextSetBit(i + 1)) {
            BitSet wanted = flow.graph().after(unmasked, i);
            BitSet places = flow.waitingDuring(i);
            for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
                wanted.or(byChannel[place]);
            }
            results.set(i, wanted.intersects(footprints[i].results));
            flags.set(i, wanted.intersects(footprints[i].flagResults));
        }
    }

    public boolean keepsResults(int index) {
        return results.get(index);
    }

    public boolean keepsFlags(int index) {
        return flags.get(index);
    }

    /** What one channel may still read, or else what the thread may still read whatever the mask. */
    private static BitSet[] liveness(ThreadFlow flow, Footprint[] footprints, boolean isUnmasked) {
        BitSet[] reads = new BitSet[flow.size()];
        BitSet[] writes = new BitSet[flow.size()];
        for (int i = 0; i < reads.length; i++) {
            reads[i] = isUnmasked ? footprints[i].unmaskedReads : footprints[i].reads;
            writes[i] = new BitSet();
            if (footprints[i].overwrites()
                    && (!isUnmasked || flow.at(i).channels().ignoresMask())) {
                writes[i].or(footprints[i].results);
                writes[i].or(footprints[i].flagResults);
            }
        }
        return (isUnmasked ? flow.graph() : flow.channelGraph()).liveBefore(reads, writes);
    }
}
