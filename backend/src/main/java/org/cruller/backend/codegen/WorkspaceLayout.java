package org.cruller.backend.codegen;

import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.vectorize.Specialisation;

/**
 * The memory of one host thread while it runs a kernel.
 *
 * <pre>
 *     0  faults logged   u64
 *     8  place           4 x u64: the row's first global id in x, y and z, then the first lane's local x
 *    40  dispatch        its address
 *    48  private memory  the address of the running vector's
 *    64  indices         one for each lane, for an access that goes lane by lane
 *   768  announced ids   see Announcement
 *   832  running totals  see RunningTotal
 *  1024  elements        what that access moves: each element for all lanes, then the next
 *        local memory, with room on both sides for the idle lanes of a vector
 *        fault log       each: the address of its site's text, the offset, and the place with the lane added
 *        ranges          for each access that may lead anywhere, the range that it last led to
 *        profile         see ProbeClock; only if the kernel has probes
 *        vectors         for each of the group's, its private memory and then what it keeps across barriers
 * </pre>
 */
public final class WorkspaceLayout {
    public static final int FAULT_COUNT_OFFSET = 0;
    public static final int FAULT_SITE_OFFSET = 0;
    public static final int FAULT_ADDRESS_OFFSET = 8;
    public static final int FAULT_PLACE_OFFSET = 16;
    public static final int FAULT_LENGTH = 48;

    static final int PLACE_OFFSET = 8;
    static final int PLACE_WORDS = 4;
    static final int DISPATCH_OFFSET = 40;
    static final int PRIVATE_OFFSET = 48;
    static final int INDICES_OFFSET = 64;
    static final int ANNOUNCED_IDS_OFFSET = 768;
    static final int TOTALS_OFFSET = 832;
    static final int ELEMENTS_OFFSET = 1024;
    /** The most that one access moves: sixteen longs in each lane. */
    static final int WIDEST_ACCESS = Specialisation.MAX_LANES * 16 * Long.BYTES;

    static final int LOCAL_OFFSET = ELEMENTS_OFFSET + WIDEST_ACCESS;

    public static final int FAULT_LOG_OFFSET = LOCAL_OFFSET + KernelInfo.MAX_LOCAL_BYTES + WIDEST_ACCESS;

    private final long accesses;
    private final long profileBytes;

    /** @param accesses how many the kernel has */
    WorkspaceLayout(long accesses, long profileBytes) {
        this.accesses = accesses;
        this.profileBytes = profileBytes;
    }

    long rangeOffset(int index) {
        return FAULT_LOG_OFFSET + accesses * FAULT_LENGTH + (long) index * Dispatch.RANGE_LENGTH;
    }

    long profileOffset() {
        return Math.ceilDiv(rangeOffset((int) accesses), 64) * 64;
    }

    long vectorsOffset() {
        return Math.ceilDiv(profileOffset() + profileBytes + WIDEST_ACCESS, 128) * 128;
    }
}
