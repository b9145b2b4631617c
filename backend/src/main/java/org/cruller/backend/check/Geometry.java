package org.cruller.backend.check;

import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.codegen.Announcement;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.ir.WorkItem;

/** Numbers one launch's groups from 0, and their work-items by linear local id, and gives the global ids back. */
final class Geometry {
    private final long[] firstGroup = new long[3];
    private final long[] groupCount = new long[3];
    private final long[] localSize = new long[3];
    private final long[] enqueuedSize = new long[3];
    private final long[] offset = new long[3];

    Geometry(Dispatch dispatch) {
        for (int d = 0; d < 3; d++) {
            firstGroup[d] = dispatch.get(Dispatch.FIRST_GROUP_OFFSET + d * Long.BYTES);
            groupCount[d] = dispatch.get(Dispatch.GROUP_COUNT_OFFSET + d * Long.BYTES);
            localSize[d] = Payload.get(dispatch.payload(), WorkItem.Query.LOCAL_SIZE, d);
            enqueuedSize[d] = Payload.get(dispatch.payload(), WorkItem.Query.ENQUEUED_LOCAL_SIZE, d);
            offset[d] = Payload.get(dispatch.payload(), WorkItem.Query.GLOBAL_OFFSET, d);
        }
    }

    long groups() {
        return groupCount[0] * groupCount[1] * groupCount[2];
    }

    int groupSize() {
        return (int) (localSize[0] * localSize[1] * localSize[2]);
    }

    long announcedGroup(long workspace) {
        long number = 0;
        for (int d = 2; d >= 0; d--) {
            number = number * groupCount[d] + announced(workspace, d) - firstGroup[d];
        }
        return number;
    }

    /** The work-item in the first lane. */
    int announcedItem(long workspace) {
        long row = announced(workspace, 5) * localSize[1] + announced(workspace, 4);
        return (int) (row * localSize[0] + announced(workspace, 3));
    }

    Size3 globalId(long group, int item) {
        long[] id = new long[3];
        long groupsLeft = group;
        long itemsLeft = item;
        for (int d = 0; d < 3; d++) {
            id[d] = offset[d]
                    + (firstGroup[d] + groupsLeft % groupCount[d]) * enqueuedSize[d]
                    + itemsLeft % localSize[d];
            groupsLeft /= groupCount[d];
            itemsLeft /= localSize[d];
        }
        return new Size3(id[0], id[1], id[2]);
    }

    private static long announced(long workspace, int word) {
        return Native.word(workspace + Announcement.IDS_OFFSET + (long) word * Long.BYTES);
    }
}
