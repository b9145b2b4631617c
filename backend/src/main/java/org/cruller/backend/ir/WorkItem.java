package org.cruller.backend.ir;

/** A question about the range, in one of its three dimensions. */
public record WorkItem(Query query, int dimension) implements Detail {
    /** OpenCL C's work-item functions. */
    public enum Query {
        GLOBAL_OFFSET,
        GLOBAL_SIZE,
        GROUP_COUNT,
        LOCAL_SIZE,
        ENQUEUED_LOCAL_SIZE,
        /** The same in every dimension; ask for 0. */
        DIMENSIONS,
        GLOBAL_ID,
        LOCAL_ID,
        GROUP_ID
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof WorkItem that && query == that.query && dimension == that.dimension;
    }

    @Override
    public int hashCode() {
        return 31 * query.hashCode() + dimension;
    }
}
