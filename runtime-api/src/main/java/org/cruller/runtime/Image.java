package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.ImageSurface;
import org.cruller.runtime.driver.Tiling;
import org.jspecify.annotations.Nullable;

/** Pixels that kernels reach through an image type. */
public final class Image extends Memory {
    private final ImageFormat format;
    private final int pixelBytes;
    private final ImageSurface surface;

    private Image(
            Context context,
            long flags,
            DriverBuffer storage,
            long size,
            @Nullable MemorySegment hostMemory,
            ImageFormat format,
            ImageSurface surface) {
        super(context, flags, storage, null, 0, size, hostMemory);
        this.format = format;
        this.pixelBytes = format.pixelBytes();
        this.surface = surface;
    }

    static Image create(
            Context context, long flags, ImageFormat format, ImageShape shape, @Nullable MemorySegment host) {
        MemoryAccess.checkCombination(flags);
        int pixelBytes = format.pixelBytes();
        checkShape(shape, context.device().limits());
        Size3 region = new Size3(shape.width() * pixelBytes, shape.height(), 1);
        long hostPitch = hostRowPitch(shape, pixelBytes, host != null);
        Box hostBox = new Box(0, hostPitch, hostPitch * region.y(), region);
        MemorySegment initial = MemoryAccess.initialMemory(flags, host, hostBox.end());
        MemorySegment used = MemoryFlag.USE_HOST_PTR.isIn(flags) ? initial : null;
        long size = used == null ? region.volume() : hostBox.end();
        if (size > context.device().limits().maxAllocationBytes()) {
            throw new OpenClException(
                    ErrorCode.MEM_OBJECT_ALLOCATION_FAILURE,
                    "An image of " + size + " bytes is larger than the largest allocation");
        }
        ImageSurface surface = new ImageSurface(
                (int) shape.width(),
                (int) shape.height(),
                (int) (used == null ? region.x() : hostPitch),
                format.channelOrder(),
                format.channelType(),
                Tiling.LINEAR);
        Image image = new Image(context, flags, allocate(context, "image", size, used), size, used, format, surface);
        if (initial != null && used == null) {
            try {
                BulkMemory.copy(
                        HostMemory.source(initial, true),
                        hostBox,
                        image.bytes(),
                        image.box(Size3.ZERO, image.extent()));
            } catch (Throwable e) {
                image.close();
                throw OpenClException.from("Copying an image's pixels", e);
            }
        }
        return image;
    }

    private static void checkShape(ImageShape shape, DeviceLimits limits) {
        if (shape.type() == MemoryType.BUFFER) {
            throw new OpenClException(ErrorCode.INVALID_IMAGE_DESCRIPTOR, "A buffer is not a type of image");
        }
        if (shape.type() != MemoryType.IMAGE2D) {
            throw new OpenClException(
                    ErrorCode.IMAGE_FORMAT_NOT_SUPPORTED, "The device has no images of type " + shape.type());
        }
        if (Math.min(shape.width(), shape.height()) < 1
                || Math.max(shape.width(), shape.height()) > limits.maxImageSide()) {
            throw new OpenClException(
                    ErrorCode.INVALID_IMAGE_SIZE,
                    "An image's sides have from 1 to " + limits.maxImageSide() + " pixels, not " + shape.width() + " x "
                            + shape.height());
        }
    }

    private static long hostRowPitch(ImageShape shape, int pixelBytes, boolean hasHostMemory) {
        long packed = shape.width() * pixelBytes;
        long pitch = shape.rowPitch();
        if (pitch == 0) {
            return packed;
        }
        if (!hasHostMemory) {
            throw new OpenClException(ErrorCode.INVALID_IMAGE_DESCRIPTOR, "A row pitch was given without host memory");
        }
        if (pitch < packed || pitch > Integer.MAX_VALUE || pitch % pixelBytes != 0) {
            throw new OpenClException(
                    ErrorCode.INVALID_IMAGE_DESCRIPTOR,
                    "A row pitch of " + pitch + " does not suit rows of " + shape.width() + " pixels of " + pixelBytes
                            + " bytes");
        }
        return pitch;
    }

    @Override
    public MemoryType type() {
        return MemoryType.IMAGE2D;
    }

    public ImageFormat format() {
        return format;
    }

    /** The image's size and its own pitches, with 0 for what its type does not have. */
    public ImageShape shape() {
        return ImageShape.of2D(surface.width(), surface.height(), surface.rowPitch());
    }

    /** The region that covers the whole image. */
    public Size3 extent() {
        return new Size3(surface.width(), surface.height(), 1);
    }

    ImageSurface surface() {
        return surface;
    }

    /** Where a region of pixels lies in {@link #bytes}. Throws if it is empty or leaves the image. */
    Box box(Size3 origin, Size3 region) {
        Size3 extent = extent();
        for (int d = 0; d < 3; d++) {
            if (origin.get(d) < 0 || region.get(d) < 1 || region.get(d) > extent.get(d) - origin.get(d)) {
                throw new OpenClException(
                        ErrorCode.INVALID_VALUE,
                        "A region of " + Box.describe(region) + " at " + Box.describe(origin)
                                + " is not a part of an image of " + Box.describe(extent));
            }
        }
        long rowPitch = surface.rowPitch();
        long slicePitch = rowPitch * extent.y();
        return new Box(
                origin.x() * pixelBytes + origin.y() * rowPitch + origin.z() * slicePitch,
                rowPitch,
                slicePitch,
                new Size3(region.x() * pixelBytes, region.y(), region.z()));
    }
}
