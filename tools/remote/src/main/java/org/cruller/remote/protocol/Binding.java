package org.cruller.remote.protocol;

import java.nio.ByteBuffer;
import org.cruller.runtime.driver.ImageSurface;
import org.cruller.runtime.driver.Tiling;

/** One of a launch's buffers, and how the kernel reaches it. */
public sealed interface Binding {
    int buffer();

    record Bytes(int buffer, int bti, long offset, long size) implements Binding {}

    record Image(int buffer, int bti, long offset, ImageSurface surface) implements Binding {}

    record Resident(int buffer) implements Binding {}

    static void put(ByteBuffer out, Binding binding) {
        switch (binding) {
            case Bytes b ->
                out.put((byte) 1)
                        .putInt(b.buffer)
                        .putInt(b.bti)
                        .putLong(b.offset)
                        .putLong(b.size);
            case Image(int buffer, int bti, long offset, ImageSurface image) -> {
                Frames.putName(out.put((byte) 2).putInt(buffer).putInt(bti).putLong(offset), image.kind());
                out.putInt(image.width()).putInt(image.height()).putInt(image.depth());
                out.putInt(image.rowPitch()).putInt(image.sliceRows());
                Frames.putName(out.putInt(image.channelOrder()).putInt(image.channelType()), image.tiling());
            }
            case Resident b -> out.put((byte) 3).putInt(b.buffer);
        }
    }

    static Binding get(ByteBuffer in) {
        int type = in.get();
        return switch (type) {
            case 1 -> new Bytes(in.getInt(), in.getInt(), in.getLong(), in.getLong());
            case 2 -> new Image(in.getInt(), in.getInt(), in.getLong(), surface(in));
            case 3 -> new Resident(in.getInt());
            default -> throw new IllegalArgumentException("no binding has type " + type);
        };
    }

    private static ImageSurface surface(ByteBuffer in) {
        return new ImageSurface(
                Frames.name(in, ImageSurface.Kind.class),
                in.getInt(),
                in.getInt(),
                in.getInt(),
                in.getInt(),
                in.getInt(),
                in.getInt(),
                in.getInt(),
                Frames.name(in, Tiling.class));
    }
}
