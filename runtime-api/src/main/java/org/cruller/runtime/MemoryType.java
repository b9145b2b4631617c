package org.cruller.runtime;

/** OpenCL's {@code cl_mem_object_type}. */
public enum MemoryType {
    BUFFER(0x10F0),
    IMAGE2D(0x10F1),
    IMAGE3D(0x10F2),
    IMAGE2D_ARRAY(0x10F3),
    IMAGE1D(0x10F4),
    IMAGE1D_ARRAY(0x10F5),
    IMAGE1D_BUFFER(0x10F6),
    PIPE(0x10F7);

    private final int value;

    MemoryType(int value) {
        this.value = value;
    }

    /** The C API's constant. */
    public int value() {
        return value;
    }
}
