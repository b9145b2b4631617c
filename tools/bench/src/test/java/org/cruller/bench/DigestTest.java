package org.cruller.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class DigestTest {
    @Test
    void shouldTolerateRoundingAndNothingElse() {
        Digest expected = digest(1, 2);

        assertThat(digest(1, 2.00001).agreesWith(expected, 1e-5)).isTrue();
        assertThat(digest(1, 2.00001).agreesWith(expected, 0)).isFalse();
        assertThat(digest(2, 1).agreesWith(expected, 1e-5)).isFalse();
        assertThat(digest(1, Double.NaN).agreesWith(expected, 1e-5)).isFalse();
        assertThat(digest(1, Double.POSITIVE_INFINITY).agreesWith(expected, 1e-5))
                .isFalse();
    }

    /** The two numbers share a block. The digest has gone the way from a worker. */
    private static Digest digest(double first, double second) {
        ByteBuffer data = Element.DOUBLE.allocate(10_000).putDouble(0, first).putDouble(Double.BYTES, second);
        return Measurement.parse(new Measurement(1, 1, Digest.of(data, Element.DOUBLE)).toLine())
                .result();
    }
}
