package org.cruller.backend.vectorize;

import org.cruller.backend.ir.Type;

/** The signed values from {@code low} to {@code high}, both included. */
public record Range(long low, long high) {
    static Range of(Type type) {
        int unused = Math.max(0, Long.SIZE - type.bits());
        return new Range(Long.MIN_VALUE >> unused, Long.MAX_VALUE >> unused);
    }

    public boolean isWithin(long least, long most) {
        return low >= least && high <= most;
    }

    Range union(Range other) {
        return new Range(Math.min(low, other.low), Math.max(high, other.high));
    }
}
