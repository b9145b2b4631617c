package org.cruller.intel;

import org.cruller.backend.abi.Size3;

/** All that a launch's batch and interface descriptor depend on. */
record BatchShape(
        long codeAddress,
        long codeBytes,
        int payloadBytes,
        int localBytes,
        int groupSize,
        Size3 firstGroup,
        Size3 groupCount,
        boolean isTimed) {
    /** By hand, since a record's own comparison takes a short process milliseconds to link. */
    boolean isSameAs(BatchShape other) {
        return codeAddress == other.codeAddress
                && codeBytes == other.codeBytes
                && payloadBytes == other.payloadBytes
                && localBytes == other.localBytes
                && groupSize == other.groupSize
                && firstGroup.equals(other.firstGroup)
                && groupCount.equals(other.groupCount)
                && isTimed == other.isTimed;
    }
}
