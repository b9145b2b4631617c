package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.ImageSurface;
import org.cruller.runtime.driver.Tiling;
import org.jspecify.annotations.Nullable;

/** Pixels that kernels reach through an image type. */
public final class Image extends Memory {
    /**
     * The pixels as the device holds them and as a mapping shows them.
     *
     * @param isMappedByCopy whether those are two pieces of memory: the image is tiled, or the device cannot follow
     *     the pitches of the host's memory
     */
    record Layouts(ImageLayout stored, Tiling tiling, ImageLayout mapped, boolean isMappedByCopy) {
        static Layouts shared(ImageLayout layout) {
            return new Layouts(layout, Tiling.LINEAR, layout, false);
        }
    }

    private final MemoryType type;
    private final Layouts layouts;
    private final ImageSurface surface;

    /** Where a tiled image with no host memory is mapped, from its first mapping on. */
    private @Nullable DriverBuffer untiled;

    Image(
            Context context,
            long flags,
            DriverBuffer storage,
            @Nullable Memory parent,
            @Nullable MemorySegment hostMemory,
            MemoryType type,
            Layouts layouts) {
        ImageSurface described = layouts.stored().surface(layouts.tiling());
        super(context, flags, storage, parent, parent == null ? 0 : parent.offset(), described.bytes(), hostMemory);
        this.type = type;
        this.layouts = layouts;
        this.surface = described;
    }

    @Override
    public MemoryType type() {
        return type;
    }

    public ImageFormat format() {
        return layouts.stored().format();
    }

    /** The image's size and the pitches of its mappings, with 0 for what its type does not have. */
    public ImageShape shape() {
        return layouts.mapped().shape(type);
    }

    /** The region that covers the whole image. The images of a 1D array lie along y, and those of a 2D one along z. */
    public Size3 extent() {
        return layouts.stored().extent();
    }

    /** How the device holds the pixels. The host always sees plain rows. */
    public Tiling tiling() {
        return layouts.tiling();
    }

    Layouts layouts() {
        return layouts;
    }

    /** Whether a parameter of that type can take this image. A typedef hides the type, and takes any. */
    boolean suits(String typeName) {
        return switch (typeName) {
            case "image1d_t" -> type == MemoryType.IMAGE1D;
            case "image1d_buffer_t" -> type == MemoryType.IMAGE1D_BUFFER;
            case "image1d_array_t" -> type == MemoryType.IMAGE1D_ARRAY;
            case "image2d_t", "image2d_depth_t" -> type == MemoryType.IMAGE2D;
            case "image2d_array_t", "image2d_array_depth_t" -> type == MemoryType.IMAGE2D_ARRAY;
            case "image3d_t" -> type == MemoryType.IMAGE3D;
            default -> true;
        };
    }

    ImageSurface surface() {
        return surface;
    }

    /** Where a region of pixels lies in {@link #bytes}, before tiling. Throws if it is empty or leaves the image. */
    Box box(Size3 origin, Size3 region) {
        return layouts.stored().box(origin, region);
    }

    /** The window of a read or write as rows. The host's slice pitch parts the images of a 1D array. */
    Window rowsOf(Window host) {
        if (type == MemoryType.IMAGE1D_ARRAY && host.slicePitch() != 0) {
            return new Window(host.origin(), host.slicePitch(), 0);
        }
        return surface.kind().hasSlices() ? host : new Window(host.origin(), host.rowPitch(), 0);
    }

    /** The memory in which a mapping shows the pixels of {@code box}, if {@link Layouts#isMappedByCopy}. */
    synchronized Place.OnHost mappedCopy(Box box) {
        MemorySegment bytes = hostMemory();
        if (bytes == null) {
            if (untiled == null) {
                untiled = context().device().driver().alloc("mapped image", size());
            }
            bytes = untiled.map();
        }
        return new Place.OnHost(bytes, layouts.mapped().boxLike(box, layouts.stored()));
    }

    @Override
    synchronized void free() {
        super.free();
        if (untiled != null) {
            context().device().free(untiled);
        }
    }
}
