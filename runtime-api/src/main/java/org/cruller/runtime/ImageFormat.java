package org.cruller.runtime;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.runtime.driver.ImageSurface.Kind;

/** OpenCL's {@code cl_image_format}. {@link ImageFormats} names the values. */
public record ImageFormat(int channelOrder, int channelType) {
    // What OpenCL defines beyond the device's formats.
    private static final int RGB = 0x10B4;
    private static final int ARGB = 0x10B7;
    private static final int RGBX = 0x10BC;
    private static final int SRGB = 0x10BF;
    private static final int SRGBX = 0x10C0;
    private static final int ABGR = 0x10C3;
    private static final int UNORM_SHORT_565 = 0x10D4;
    private static final int UNORM_INT_101010 = 0x10D6;
    private static final int UNORM_INT_101010_2 = 0x10E0;

    /** The size of a pixel. Throws if the device does not have this format. */
    public int pixelBytes() {
        ImageFormats.Format known = ImageFormats.find(channelOrder, channelType);
        if (known != null) {
            return known.bytesPerPixel();
        }
        throw isDefined()
                ? new OpenClException(ErrorCode.IMAGE_FORMAT_NOT_SUPPORTED, "The device has no images of " + this)
                : new OpenClException(ErrorCode.INVALID_IMAGE_FORMAT_DESCRIPTOR, "OpenCL has no images of " + this);
    }

    /** The size of a fill's color: one float for a depth, and else four floats or ints. */
    public int colorBytes() {
        return (channelOrder == ImageFormats.DEPTH ? 1 : 4) * Float.BYTES;
    }

    @Override
    public String toString() {
        return "order 0x" + Integer.toHexString(channelOrder) + ", type 0x" + Integer.toHexString(channelType);
    }

    static List<ImageFormat> supported(Kind kind) {
        List<ImageFormat> formats = new ArrayList<>();
        for (ImageFormats.Format known : ImageFormats.ALL) {
            ImageFormat format = new ImageFormat(known.order(), known.type());
            if (format.suits(kind)) {
                formats.add(format);
            }
        }
        return formats;
    }

    /** Throws if images of that kind cannot have this channel order. */
    void checkSuits(Kind kind) {
        if (!suits(kind)) {
            throw new OpenClException(
                    ErrorCode.IMAGE_FORMAT_NOT_SUPPORTED, "Only 2D images and arrays of them can hold depths");
        }
    }

    /** Whether an image of this format may be another view of one of that. */
    boolean canShare(ImageFormat other) {
        return channelType == other.channelType && plainOrder() == other.plainOrder();
    }

    private boolean suits(Kind kind) {
        return channelOrder != ImageFormats.DEPTH || kind == Kind.IMAGE2D || kind == Kind.IMAGE2D_ARRAY;
    }

    private int plainOrder() {
        return switch (channelOrder) {
            case ImageFormats.SRGBA -> ImageFormats.RGBA;
            case ImageFormats.SBGRA -> ImageFormats.BGRA;
            case ImageFormats.DEPTH -> ImageFormats.R;
            default -> channelOrder;
        };
    }

    private boolean isDefined() {
        boolean packed = channelType >= UNORM_SHORT_565 && channelType <= UNORM_INT_101010;
        boolean integer = channelType >= ImageFormats.SIGNED_INT8 && channelType <= ImageFormats.UNSIGNED_INT32;
        boolean plain = channelType >= ImageFormats.SNORM_INT8 && channelType <= ImageFormats.FLOAT && !packed;
        return switch (channelOrder) {
            case RGB, RGBX -> packed;
            case ImageFormats.RGBA -> plain || channelType == UNORM_INT_101010_2;
            case ImageFormats.BGRA, ARGB, ABGR ->
                channelType == ImageFormats.UNORM_INT8
                        || channelType == ImageFormats.SNORM_INT8
                        || channelType == ImageFormats.SIGNED_INT8
                        || channelType == ImageFormats.UNSIGNED_INT8;
            case SRGB, SRGBX, ImageFormats.SRGBA, ImageFormats.SBGRA -> channelType == ImageFormats.UNORM_INT8;
            case ImageFormats.INTENSITY, ImageFormats.LUMINANCE -> plain && !integer;
            case ImageFormats.DEPTH -> channelType == ImageFormats.UNORM_INT16 || channelType == ImageFormats.FLOAT;
            default -> plain && channelOrder >= ImageFormats.R && channelOrder < ImageFormats.DEPTH;
        };
    }
}
