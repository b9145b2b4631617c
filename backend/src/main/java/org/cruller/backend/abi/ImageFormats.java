package org.cruller.backend.abi;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The image formats that kernels can read and write. */
public final class ImageFormats {
    /**
     * How a pixel is stored.
     *
     * @param order OpenCL's {@code cl_channel_order}
     * @param type OpenCL's {@code cl_channel_type}
     */
    public record Format(int order, int type, int bytesPerPixel) {}

    public static final int R = 0x10B0;
    public static final int A = 0x10B1;
    public static final int RG = 0x10B2;
    public static final int RGBA = 0x10B5;
    public static final int BGRA = 0x10B6;
    public static final int INTENSITY = 0x10B8;
    public static final int LUMINANCE = 0x10B9;
    public static final int DEPTH = 0x10BD;
    public static final int SRGBA = 0x10C1;
    public static final int SBGRA = 0x10C2;

    public static final int SNORM_INT8 = 0x10D0;
    public static final int SNORM_INT16 = 0x10D1;
    public static final int UNORM_INT8 = 0x10D2;
    public static final int UNORM_INT16 = 0x10D3;
    public static final int SIGNED_INT8 = 0x10D7;
    public static final int SIGNED_INT16 = 0x10D8;
    public static final int SIGNED_INT32 = 0x10D9;
    public static final int UNSIGNED_INT8 = 0x10DA;
    public static final int UNSIGNED_INT16 = 0x10DB;
    public static final int UNSIGNED_INT32 = 0x10DC;
    public static final int HALF_FLOAT = 0x10DD;
    public static final int FLOAT = 0x10DE;

    /** Every format. Each has a counterpart among Gen9's surface formats. */
    public static final List<Format> ALL = list();

    private ImageFormats() {}

    /** The format with this order and type, or null if kernels cannot use it. */
    public static @Nullable Format find(int order, int type) {
        for (Format format : ALL) {
            if (format.order() == order && format.type() == type) {
                return format;
            }
        }
        return null;
    }

    private static List<Format> list() {
        List<Format> formats = new ArrayList<>();
        int[] unsignedOrReal = {UNORM_INT8, UNORM_INT16, HALF_FLOAT, FLOAT};
        int[] others = {
            SNORM_INT8,
            SNORM_INT16,
            SIGNED_INT8,
            SIGNED_INT16,
            SIGNED_INT32,
            UNSIGNED_INT8,
            UNSIGNED_INT16,
            UNSIGNED_INT32
        };
        for (int order : new int[] {RGBA, RG, R}) {
            add(formats, order, unsignedOrReal);
            add(formats, order, others);
        }
        for (int order : new int[] {BGRA, SRGBA, SBGRA}) {
            add(formats, order, UNORM_INT8);
        }
        add(formats, DEPTH, UNORM_INT16, FLOAT);
        for (int order : new int[] {A, INTENSITY, LUMINANCE}) {
            add(formats, order, unsignedOrReal);
        }
        return List.copyOf(formats);
    }

    private static void add(List<Format> formats, int order, int... types) {
        int channels =
                switch (order) {
                    case RGBA, BGRA, SRGBA, SBGRA -> 4;
                    case RG -> 2;
                    default -> 1;
                };
        for (int type : types) {
            int channelBytes =
                    switch (type) {
                        case SNORM_INT8, UNORM_INT8, SIGNED_INT8, UNSIGNED_INT8 -> 1;
                        case SIGNED_INT32, UNSIGNED_INT32, FLOAT -> 4;
                        default -> 2;
                    };
            formats.add(new Format(order, type, channels * channelBytes));
        }
    }
}
