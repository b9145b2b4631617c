package org.cruller.runtime;

import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.gen9.zebin.Gen9Mode;
import org.cruller.runtime.driver.DeviceInfo;
import org.cruller.runtime.driver.ImageSurface;

/**
 * The limits that the runtime enforces.
 *
 * @param maxGroupSize the most work-items in a group, which is also the most in any one dimension
 * @param maxPrivateBytes the most private memory of one work-item
 * @param maxArgumentBytes the most bytes of all of a kernel's arguments
 * @param baseAlignmentBytes what a sub-buffer's origin must be a multiple of
 */
public record DeviceLimits(
        long maxAllocationBytes,
        int maxImageSide,
        int maxGroupSize,
        int maxLocalBytes,
        int maxPrivateBytes,
        int maxArgumentBytes,
        int baseAlignmentBytes) {
    /** The size of the largest type, {@code long16}. */
    static final int LARGEST_TYPE_BYTES = 128;

    /** The most slices of a 3D image, and the most images of an array. */
    public int maxImageDepth() {
        return ImageSurface.MAX_DEPTH;
    }

    /** The most pixels of a 1D buffer image, so that a buffer can hold them in any format. */
    public long maxImageBufferWidth() {
        return Math.min(ImageSurface.MAX_BUFFER_WIDTH, maxAllocationBytes / (4 * Float.BYTES));
    }

    static DeviceLimits of(DeviceInfo info, boolean runsGen9Code) {
        return new DeviceLimits(
                info.maxAllocationBytes(),
                info.maxImageSide(),
                runsGen9Code ? Gen9Mode.MAX_GROUP_SIZE : KernelInfo.MAX_GROUP_SIZE,
                KernelInfo.MAX_LOCAL_BYTES,
                KernelInfo.MAX_PRIVATE_BYTES,
                KernelInfo.MAX_ARGUMENT_BYTES,
                LARGEST_TYPE_BYTES);
    }
}
