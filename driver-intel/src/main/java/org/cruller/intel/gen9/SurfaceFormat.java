package org.cruller.intel.gen9;

import static org.cruller.backend.abi.ImageFormats.A;
import static org.cruller.backend.abi.ImageFormats.BGRA;
import static org.cruller.backend.abi.ImageFormats.DEPTH;
import static org.cruller.backend.abi.ImageFormats.FLOAT;
import static org.cruller.backend.abi.ImageFormats.HALF_FLOAT;
import static org.cruller.backend.abi.ImageFormats.INTENSITY;
import static org.cruller.backend.abi.ImageFormats.LUMINANCE;
import static org.cruller.backend.abi.ImageFormats.R;
import static org.cruller.backend.abi.ImageFormats.RG;
import static org.cruller.backend.abi.ImageFormats.RGBA;
import static org.cruller.backend.abi.ImageFormats.SBGRA;
import static org.cruller.backend.abi.ImageFormats.SIGNED_INT16;
import static org.cruller.backend.abi.ImageFormats.SIGNED_INT32;
import static org.cruller.backend.abi.ImageFormats.SIGNED_INT8;
import static org.cruller.backend.abi.ImageFormats.SNORM_INT16;
import static org.cruller.backend.abi.ImageFormats.SNORM_INT8;
import static org.cruller.backend.abi.ImageFormats.SRGBA;
import static org.cruller.backend.abi.ImageFormats.UNORM_INT16;
import static org.cruller.backend.abi.ImageFormats.UNORM_INT8;
import static org.cruller.backend.abi.ImageFormats.UNSIGNED_INT16;
import static org.cruller.backend.abi.ImageFormats.UNSIGNED_INT32;
import static org.cruller.backend.abi.ImageFormats.UNSIGNED_INT8;

import java.util.ArrayList;
import java.util.List;

/**
 * An OpenCL image format as a surface state has it. Orders that have no SURFACE_FORMAT of their own use the plain one
 * with as many channels, and the state's channel selects put the channels in order.
 *
 * @param code the SURFACE_FORMAT
 * @param selects where red, green, blue and alpha come from: an octal digit each, where 0 and 1 are themselves and 4 to
 *     7 are the stored channels
 */
public record SurfaceFormat(int channelOrder, int channelType, int code, int selects, int pixelBytes) {
    static final int IDENTITY = 04567;

    /** Reads as {@code R} does, and differs from it so that a kernel can ask for its image's order. */
    private static final int DEPTH_SELECTS = 04007;

    private static final List<SurfaceFormat> TABLE = table();

    /** Throws {@link IllegalArgumentException} if Gen9 has no such format. */
    public static SurfaceFormat of(int channelOrder, int channelType) {
        for (SurfaceFormat format : TABLE) {
            if (format.channelOrder == channelOrder && format.channelType == channelType) {
                return format;
            }
        }
        throw new IllegalArgumentException("no surface format has channel order 0x" + Integer.toHexString(channelOrder)
                + " and channel type 0x" + Integer.toHexString(channelType));
    }

    static SurfaceFormat decode(int code, int selects) {
        for (SurfaceFormat format : TABLE) {
            if (format.code == code && format.selects == selects) {
                return format;
            }
        }
        // Other drivers select 0 or 1 for a channel that the format lacks, or use the formats with one special channel.
        for (SurfaceFormat format : TABLE) {
            if (format.code == code && format.effective(format.selects) == format.effective(selects)) {
                return format;
            }
        }
        int[] types = {UNORM_INT8, UNORM_INT16, HALF_FLOAT, FLOAT};
        int[][] codes = {{0x144, 0x145, 0x146}, {0x113, 0x111, 0x112}, {0x117, 0x115, 0x116}, {0x0e5, 0x0e3, 0x0e4}};
        int[] orders = {A, INTENSITY, LUMINANCE};
        for (int i = 0; i < types.length * orders.length; i++) {
            if (codes[i / orders.length][i % orders.length] == code) {
                return of(orders[i % orders.length], types[i / orders.length]);
            }
        }
        throw new IllegalArgumentException("surface format 0x" + Integer.toHexString(code) + " with channel selects "
                + Integer.toOctalString(selects) + " is no image format");
    }

    /** Selects with the channels that are not stored replaced by what they read as. */
    private int effective(int given) {
        int stored = channelOrder == RG ? 2 : channelOrder == R || selects != IDENTITY ? 1 : 4;
        int result = 0;
        for (int shift = 0; shift < 12; shift += 3) {
            int select = given >> shift & 7;
            result |= (select < 4 + stored ? select : select == 7 ? 1 : 0) << shift;
        }
        return result;
    }

    private static List<SurfaceFormat> table() {
        List<SurfaceFormat> table = new ArrayList<>();
        table.add(new SurfaceFormat(BGRA, UNORM_INT8, 0x0c0, IDENTITY, 4));
        table.add(new SurfaceFormat(SBGRA, UNORM_INT8, 0x0c1, IDENTITY, 4));
        table.add(new SurfaceFormat(SRGBA, UNORM_INT8, 0x0c8, IDENTITY, 4));
        table.add(new SurfaceFormat(DEPTH, UNORM_INT16, 0x10a, DEPTH_SELECTS, 2));
        table.add(new SurfaceFormat(DEPTH, FLOAT, 0x0d8, DEPTH_SELECTS, 4));
        addOrders(table, UNORM_INT8, 1, 0x140, 0x106, 0x0c7);
        addOrders(table, FLOAT, 4, 0x0d8, 0x085, 0x000);
        addOrders(table, SNORM_INT8, 1, 0x141, 0x107, 0x0c9);
        addOrders(table, SIGNED_INT8, 1, 0x142, 0x108, 0x0ca);
        addOrders(table, UNSIGNED_INT8, 1, 0x143, 0x109, 0x0cb);
        addOrders(table, UNORM_INT16, 2, 0x10a, 0x0cc, 0x080);
        addOrders(table, SNORM_INT16, 2, 0x10b, 0x0cd, 0x081);
        addOrders(table, SIGNED_INT16, 2, 0x10c, 0x0ce, 0x082);
        addOrders(table, UNSIGNED_INT16, 2, 0x10d, 0x0cf, 0x083);
        addOrders(table, HALF_FLOAT, 2, 0x10e, 0x0d0, 0x084);
        addOrders(table, SIGNED_INT32, 4, 0x0d6, 0x086, 0x001);
        addOrders(table, UNSIGNED_INT32, 4, 0x0d7, 0x087, 0x002);
        return List.copyOf(table);
    }

    /** Adds a type, given the codes of its formats with one, two and four channels. */
    private static void addOrders(List<SurfaceFormat> table, int type, int bytes, int one, int two, int four) {
        table.add(new SurfaceFormat(RGBA, type, four, IDENTITY, 4 * bytes));
        table.add(new SurfaceFormat(RG, type, two, IDENTITY, 2 * bytes));
        table.add(new SurfaceFormat(R, type, one, IDENTITY, bytes));
        table.add(new SurfaceFormat(A, type, one, 00004, bytes));
        table.add(new SurfaceFormat(INTENSITY, type, one, 04444, bytes));
        table.add(new SurfaceFormat(LUMINANCE, type, one, 04441, bytes));
    }
}
