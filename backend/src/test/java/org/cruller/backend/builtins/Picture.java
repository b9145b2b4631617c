package org.cruller.backend.builtins;

import static org.cruller.backend.abi.ImageFormats.A;
import static org.cruller.backend.abi.ImageFormats.BGRA;
import static org.cruller.backend.abi.ImageFormats.DEPTH;
import static org.cruller.backend.abi.ImageFormats.FLOAT;
import static org.cruller.backend.abi.ImageFormats.HALF_FLOAT;
import static org.cruller.backend.abi.ImageFormats.INTENSITY;
import static org.cruller.backend.abi.ImageFormats.LUMINANCE;
import static org.cruller.backend.abi.ImageFormats.R;
import static org.cruller.backend.abi.ImageFormats.RG;
import static org.cruller.backend.abi.ImageFormats.SBGRA;
import static org.cruller.backend.abi.ImageFormats.SIGNED_INT32;
import static org.cruller.backend.abi.ImageFormats.SIGNED_INT8;
import static org.cruller.backend.abi.ImageFormats.SNORM_INT16;
import static org.cruller.backend.abi.ImageFormats.SRGBA;
import static org.cruller.backend.abi.ImageFormats.UNORM_INT16;
import static org.cruller.backend.abi.ImageFormats.UNSIGNED_INT32;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.cruller.backend.abi.ImageFormats.Format;
import org.cruller.backend.ir.ImageField;

/** An image in memory, read and written the plain way. */
final class Picture {
    enum Tiling {
        LINEAR,
        X,
        Y
    }

    private static final int TILE_BYTES = 4096;

    final Format format;
    final byte[] bytes;
    private final int[] size;
    private final Tiling tiling;
    private final int pitch;
    private final int sliceRows;

    /** For each stored channel, the element of the colour that it holds. */
    private final int[] stored;

    Picture(Format format, Tiling tiling, int width, int height, int depth) {
        this.format = format;
        this.tiling = tiling;
        this.size = new int[] {width, height, depth};
        this.pitch = Math.ceilDiv(width * format.bytesPerPixel(), 512) * 512;
        this.sliceRows = height + 3;
        this.bytes = new byte[pitch * Math.ceilDiv(sliceRows * depth, 32) * 32];
        this.stored = switch (format.order()) {
            case R, DEPTH, INTENSITY, LUMINANCE -> new int[] {0};
            case A -> new int[] {3};
            case RG -> new int[] {0, 1};
            case BGRA, SBGRA -> new int[] {2, 1, 0, 3};
            default -> new int[] {0, 1, 2, 3};
        };
    }

    int size(int axis) {
        return size[axis];
    }

    Map<ImageField, Integer> fields() {
        return new EnumMap<>(Map.of(
                ImageField.WIDTH,
                size[0],
                ImageField.HEIGHT,
                size[1],
                ImageField.DEPTH,
                size[2],
                ImageField.ROW_PITCH,
                pitch,
                ImageField.SLICE_ROWS,
                sliceRows,
                ImageField.CHANNEL_ORDER,
                format.order(),
                ImageField.CHANNEL_TYPE,
                format.type(),
                ImageField.TILING,
                switch (tiling) {
                    case LINEAR -> 0;
                    case X -> 1;
                    case Y -> 2;
                }));
    }

    /** What {@code read_image} and {@code write_image} end in for this format. */
    String suffix() {
        return format.type() < SIGNED_INT8 || format.type() > UNSIGNED_INT32 ? "f" : isSigned() ? "i" : "ui";
    }

    /** Outside the image, the border colour. */
    double[] read(int... at) {
        boolean inside = IntStream.range(0, 3).allMatch(axis -> at[axis] >= 0 && at[axis] < size[axis]);
        double[] colour = {0, 0, 0, 1};
        for (int channel = 0; channel < stored.length; channel++) {
            long bits = 0;
            for (int i = 0; inside && i < channelBytes(); i++) {
                bits |= (bytes[offset(at, channel) + i] & 0xffL) << (8 * i);
            }
            colour[stored[channel]] = isSrgb(channel) ? fromSrgb(decode(bits)) : decode(bits);
        }
        return switch (format.order()) {
            case INTENSITY -> new double[] {colour[0], colour[0], colour[0], colour[0]};
            case LUMINANCE -> new double[] {colour[0], colour[0], colour[0], 1};
            default -> colour;
        };
    }

    void write(double[] colour, int... at) {
        for (int channel = 0; channel < stored.length; channel++) {
            double value = colour[stored[channel]];
            long bits = encode(isSrgb(channel) ? toSrgb(value) : value);
            for (int i = 0; i < channelBytes(); i++) {
                bytes[offset(at, channel) + i] = (byte) (bits >> (8 * i));
            }
        }
    }

    boolean isSrgb(int channel) {
        return channel < 3 && (format.order() == SRGBA || format.order() == SBGRA);
    }

    private static double fromSrgb(double stored) {
        return stored <= 0.04045 ? stored / 12.92 : Math.pow((stored + 0.055) / 1.055, 2.4);
    }

    private static double toSrgb(double linear) {
        return linear < 0.0031308 ? 12.92 * linear : 1.055 * Math.pow(linear, 1 / 2.4) - 0.055;
    }

    private double decode(long bits) {
        long whole = bits > greatest() ? bits - 2 * (greatest() + 1) : bits;
        return switch (format.type()) {
            case FLOAT -> Float.intBitsToFloat((int) bits);
            case HALF_FLOAT -> Float.float16ToFloat((short) bits);
            default -> format.type() <= UNORM_INT16 ? Math.max(-1, (double) whole / greatest()) : whole;
        };
    }

    private long encode(double value) {
        return switch (format.type()) {
            case FLOAT -> Float.floatToIntBits((float) value);
            case HALF_FLOAT -> Float.floatToFloat16((float) value);
            default ->
                format.type() <= UNORM_INT16
                        ? (long) Math.rint((float) Math.clamp(value, isSigned() ? -1 : 0, 1) * greatest())
                        : Math.clamp((long) value, isSigned() ? -greatest() - 1 : 0, greatest());
        };
    }

    private boolean isSigned() {
        return format.type() <= SNORM_INT16 || (format.type() >= SIGNED_INT8 && format.type() <= SIGNED_INT32);
    }

    private long greatest() {
        return (1L << (8 * channelBytes() - (isSigned() ? 1 : 0))) - 1;
    }

    private int channelBytes() {
        return format.bytesPerPixel() / stored.length;
    }

    private int offset(int[] at, int channel) {
        int column = at[0] * format.bytesPerPixel() + channel * channelBytes();
        int row = at[1] + at[2] * sliceRows;
        return switch (tiling) {
            case LINEAR -> row * pitch + column;
            case X -> (row / 8 * (pitch / 512) + column / 512) * TILE_BYTES + row % 8 * 512 + column % 512;
            case Y ->
                (row / 32 * (pitch / 128) + column / 128) * TILE_BYTES
                        + column % 128 / 16 * 512
                        + row % 32 * 16
                        + column % 16;
        };
    }
}
