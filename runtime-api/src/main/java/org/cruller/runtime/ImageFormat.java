package org.cruller.runtime;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.abi.ImageFormats;

/** OpenCL's {@code cl_image_format}. {@link ImageFormats} names the values. */
public record ImageFormat(int channelOrder, int channelType) {
    // The ends of the ranges that OpenCL defines: CL_ABGR and CL_UNORM_INT_101010_2.
    private static final int LAST_ORDER = 0x10C3;
    private static final int LAST_TYPE = 0x10E0;

    /** The size of a pixel. Throws if the device does not have this format. */
    public int pixelBytes() {
        ImageFormats.Format known = ImageFormats.find(channelOrder, channelType);
        if (known != null) {
            return known.bytesPerPixel();
        }
        boolean defined = channelOrder >= ImageFormats.R
                && channelOrder <= LAST_ORDER
                && channelType >= ImageFormats.SNORM_INT8
                && channelType <= LAST_TYPE;
        throw defined
                ? new OpenClException(ErrorCode.IMAGE_FORMAT_NOT_SUPPORTED, "The device has no images of " + this)
                : new OpenClException(ErrorCode.INVALID_IMAGE_FORMAT_DESCRIPTOR, "OpenCL has no images of " + this);
    }

    @Override
    public String toString() {
        return "order 0x" + Integer.toHexString(channelOrder) + ", type 0x" + Integer.toHexString(channelType);
    }

    static List<ImageFormat> supported() {
        List<ImageFormat> formats = new ArrayList<>();
        for (ImageFormats.Format format : ImageFormats.ALL) {
            formats.add(new ImageFormat(format.order(), format.type()));
        }
        return formats;
    }
}
