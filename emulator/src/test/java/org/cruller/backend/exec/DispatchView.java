package org.cruller.backend.exec;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.ir.ImageField;

/** Reads a dispatch as machine code would, for kernels written in Java. */
public record DispatchView(Dispatch dispatch) {
    public MemorySegment surface(int bti) {
        return MemorySegment.ofAddress(dispatch.get(Dispatch.surfaceOffset(bti) + Dispatch.RANGE_HOST_OFFSET))
                .reinterpret(get(Dispatch.surfaceOffset(bti) + Dispatch.RANGE_SIZE_OFFSET));
    }

    public int imageField(int bti, ImageField field) {
        return dispatch.imageField(bti, field);
    }

    public long get(int offset) {
        return dispatch.get(offset);
    }
}
