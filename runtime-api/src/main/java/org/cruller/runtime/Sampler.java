package org.cruller.runtime;

/** How a kernel reads an image. */
public final class Sampler extends Resource {
    private static final int CLK_NORMALIZED_COORDS_TRUE = 1;

    /** What coordinates outside the image mean. */
    public enum Addressing {
        NONE(0x1130, 0),
        CLAMP_TO_EDGE(0x1131, 2),
        CLAMP(0x1132, 4),
        REPEAT(0x1133, 6),
        MIRRORED_REPEAT(0x1134, 8);

        private final int value;
        private final int kernelBits;

        Addressing(int value, int kernelBits) {
            this.value = value;
            this.kernelBits = kernelBits;
        }

        /** The C API's constant. */
        public int value() {
            return value;
        }
    }

    /** What coordinates between pixels mean. */
    public enum Filter {
        NEAREST(0x1140, 0x10),
        LINEAR(0x1141, 0x20);

        private final int value;
        private final int kernelBits;

        Filter(int value, int kernelBits) {
            this.value = value;
            this.kernelBits = kernelBits;
        }

        /** The C API's constant. */
        public int value() {
            return value;
        }
    }

    private final Context context;
    private final boolean normalizedCoordinates;
    private final Addressing addressing;
    private final Filter filter;

    Sampler(Context context, boolean normalizedCoordinates, Addressing addressing, Filter filter) {
        this.context = context;
        this.normalizedCoordinates = normalizedCoordinates;
        this.addressing = addressing;
        this.filter = filter;
        context.hold();
    }

    public Context context() {
        return context;
    }

    public boolean normalizedCoordinates() {
        return normalizedCoordinates;
    }

    public Addressing addressing() {
        return addressing;
    }

    public Filter filter() {
        return filter;
    }

    /** The sampler as OpenCL C's {@code CLK_} constants spell it. */
    int kernelBits() {
        return (normalizedCoordinates ? CLK_NORMALIZED_COORDS_TRUE : 0) | addressing.kernelBits | filter.kernelBits;
    }

    @Override
    ErrorCode invalidCode() {
        return ErrorCode.INVALID_SAMPLER;
    }

    @Override
    Resource owner() {
        return context;
    }
}
