package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.abi.ImageFormats;

/** Turns the color of an image fill into a pixel, by the rules of {@code write_image}. */
final class FillColor {
    private static final int ALPHA = 3;

    private FillColor() {}

    static byte[] encode(MemorySegment color, ImageFormat format) {
        if (color.byteSize() != format.colorBytes()) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE, "A color has " + format.colorBytes() + " bytes, not " + color.byteSize());
        }
        int[] components = components(format.channelOrder());
        byte[] pixel = new byte[format.pixelBytes()];
        int channelBytes = pixel.length / components.length;
        boolean isSrgb = format.channelOrder() == ImageFormats.SRGBA || format.channelOrder() == ImageFormats.SBGRA;
        for (int i = 0; i < pixel.length; i++) {
            int component = components[i / channelBytes];
            int bits = color.getAtIndex(JAVA_INT_UNALIGNED, component);
            if (isSrgb && component != ALPHA) {
                bits = Float.floatToIntBits(toSrgb(Float.intBitsToFloat(bits)));
            }
            pixel[i] = (byte) (channel(bits, format.channelType()) >> (Byte.SIZE * (i % channelBytes)));
        }
        return pixel;
    }

    /** Which of red, green, blue and alpha each channel stores. */
    private static int[] components(int order) {
        return switch (order) {
            case ImageFormats.R, ImageFormats.INTENSITY, ImageFormats.LUMINANCE, ImageFormats.DEPTH -> new int[] {0};
            case ImageFormats.A -> new int[] {ALPHA};
            case ImageFormats.RG -> new int[] {0, 1};
            case ImageFormats.RGBA, ImageFormats.SRGBA -> new int[] {0, 1, 2, ALPHA};
            case ImageFormats.BGRA, ImageFormats.SBGRA -> new int[] {2, 1, 0, ALPHA};
            default -> throw new IllegalArgumentException("No fill for channel order " + order);
        };
    }

    private static int channel(int bits, int type) {
        float real = Float.intBitsToFloat(bits);
        return switch (type) {
            case ImageFormats.UNORM_INT8 -> normalized(real, 0, 0xff);
            case ImageFormats.UNORM_INT16 -> normalized(real, 0, 0xffff);
            case ImageFormats.SNORM_INT8 -> normalized(real, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case ImageFormats.SNORM_INT16 -> normalized(real, Short.MIN_VALUE, Short.MAX_VALUE);
            case ImageFormats.SIGNED_INT8 -> Math.clamp(bits, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case ImageFormats.SIGNED_INT16 -> Math.clamp(bits, Short.MIN_VALUE, Short.MAX_VALUE);
            case ImageFormats.UNSIGNED_INT8 -> Math.clamp(Integer.toUnsignedLong(bits), 0, 0xff);
            case ImageFormats.UNSIGNED_INT16 -> Math.clamp(Integer.toUnsignedLong(bits), 0, 0xffff);
            case ImageFormats.HALF_FLOAT -> Float.floatToFloat16(real);
            case ImageFormats.SIGNED_INT32, ImageFormats.UNSIGNED_INT32, ImageFormats.FLOAT -> bits;
            default -> throw new IllegalArgumentException("No fill for channel type " + type);
        };
    }

    private static float toSrgb(float linear) {
        return (float) (linear < 0.0031308 ? 12.92 * linear : 1.055 * Math.pow(linear, 1 / 2.4) - 0.055);
    }

    private static int normalized(float real, int min, int max) {
        return Math.clamp((long) Math.rint(real * max), min, max);
    }
}
