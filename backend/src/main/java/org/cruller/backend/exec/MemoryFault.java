package org.cruller.backend.exec;

import java.util.List;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.ir.SourceLine;

/**
 * An access out of bounds. The read gave 0, or the write was dropped.
 *
 * @param object the argument or variable that the pointer came from, or empty if that is unknown
 * @param offset bytes from the start of that object, or else the address
 */
public record MemoryFault(
        String kernel, SourceLine source, Size3 workItem, boolean isWrite, int bytes, String object, long offset)
        implements Finding {
    @Override
    public Kind kind() {
        return Kind.OUT_OF_BOUNDS;
    }

    @Override
    public List<Size3> workItems() {
        return List.of(workItem);
    }

    @Override
    public String describe() {

        return "out-of-bounds " + (isWrite ? "write" : "read") + " of " + bytes + " bytes at "
                + describePlace(object, offset) + " in kernel " + kernel + ", " + source.file() + ":" + source.line()
                + ", work-item " + describeId(workItem);
    }

    public static String describePlace(String object, long offset) {
        return object.isEmpty() ? "address 0x" + Long.toHexString(offset) : "offset " + offset + " of " + object;
    }

    public static String describeId(Size3 id) {
        return "(" + id.x() + ", " + id.y() + ", " + id.z() + ")";
    }
}
