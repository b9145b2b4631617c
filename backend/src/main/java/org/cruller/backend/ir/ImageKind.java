package org.cruller.backend.ir;

/** The type of an image, as a box with coordinates x, y and z. An array's layer is z, and the others that it lacks are 0. */
public enum ImageKind implements Detail {
    LINE(1, false),
    LINES(1, true),
    PLANE(2, false),
    PLANES(2, true),
    VOLUME(3, false);

    private final int dimensions;
    private final boolean isLayered;

    ImageKind(int dimensions, boolean isLayered) {
        this.dimensions = dimensions;
        this.isLayered = isLayered;
    }

    /** How many coordinates a sampler applies to. */
    public int dimensions() {
        return dimensions;
    }

    public boolean isLayered() {
        return isLayered;
    }
}
