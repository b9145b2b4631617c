package org.cruller.runtime;

import org.cruller.backend.abi.SamplerBits;

/** How a kernel reads an image. */
public final class Sampler extends Resource {

    /** What coordinates outside the image mean. */
    public enum Addressing {
        NONE(0x1130, SamplerBits.ADDRESS_NONE),
        CLAMP_TO_EDGE(0x1131, SamplerBits.ADDRESS_CLAMP_TO_EDGE),
        CLAMP(0x1132, SamplerBits.ADDRESS_CLAMP),
        REPEAT(0x1133, SamplerBits.ADDRESS_REPEAT),
        MIRRORED_REPEAT(0x1134, SamplerBits.ADDRESS_MIRRORED_REPEAT);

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
        NEAREST(0x1140, SamplerBits.FILTER_NEAREST),
        LINEAR(0x1141, SamplerBits.FILTER_LINEAR);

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
        return (normalizedCoordinates ? SamplerBits.NORMALIZED_COORDINATES : 0)
                | addressing.kernelBits
                | filter.kernelBits;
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
