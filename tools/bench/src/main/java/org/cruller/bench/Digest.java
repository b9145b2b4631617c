package org.cruller.bench;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A result in a form that tolerates rounding: for each block of it, a sum and then the sum of the magnitudes. Elements
 * are weighted by position, so one in the wrong place shows.
 */
record Digest(List<Double> sums) {
    private static final int BLOCKS = 2048;
    private static final int WEIGHTS = 7;

    static Digest of(ByteBuffer data, Element type) {
        int blockLength = Math.ceilDiv(data.remaining() / type.bytes, BLOCKS);
        List<Double> sums = new ArrayList<>();
        for (int position = 0; data.hasRemaining(); ) {
            double sum = 0;
            double magnitude = 0;
            for (int i = 0; i < blockLength && data.hasRemaining(); i++) {
                double weighted = type.get(data) * (position++ % WEIGHTS + 1);
                sum += weighted;
                magnitude += Math.abs(weighted);
            }
            sums.addAll(List.of(sum, magnitude));
        }
        return new Digest(sums);
    }

    boolean agreesWith(Digest other, double tolerance) {
        boolean agrees = sums.size() == other.sums.size();
        for (int i = 0; agrees && i < sums.size(); i += 2) {
            double difference = Math.abs(sums.get(i) - other.sums.get(i));
            double magnitude = Math.min(sums.get(i + 1), other.sums.get(i + 1));
            agrees = sums.get(i).equals(other.sums.get(i)) || difference <= tolerance * magnitude;
        }
        return agrees;
    }
}
