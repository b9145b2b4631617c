package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.Image.Layouts;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.ImageSurface;
import org.cruller.runtime.driver.ImageSurface.Kind;
import org.cruller.runtime.driver.Tiling;
import org.jspecify.annotations.Nullable;

/** Checks what a context is told of a new image, chooses its layout and makes it. */
record Images(Context context) {
    /** An image with pixels of its own, or in the host's memory. */
    Image create(long flags, ImageFormat format, ImageShape shape, @Nullable MemorySegment host) {
        MemoryAccess.checkCombination(flags);
        ImageLayout given = layout(format, shape);
        if (given.kind() == Kind.IMAGE1D_BUFFER) {
            throw badDescriptor("A 1D buffer image needs a buffer");
        }
        MemorySegment initial =
                MemoryAccess.initialMemory(flags, host, given.whole().end());
        if (initial == null && (shape.rowPitch() != 0 || (given.kind().hasSlices() && shape.slicePitch() != 0))) {
            throw badDescriptor("A row pitch or slice pitch was given without host memory");
        }
        long size = given.whole().region().volume();
        if (size > context.device().limits().maxAllocationBytes()) {
            throw new OpenClException(
                    ErrorCode.MEM_OBJECT_ALLOCATION_FAILURE,
                    "An image of " + size + " bytes is larger than the largest allocation");
        }
        MemorySegment used = MemoryFlag.USE_HOST_PTR.isIn(flags) ? initial : null;
        if (used != null && given.surface(Tiling.LINEAR).hasUsableLayout()) {
            DriverBuffer storage = Memory.allocate(context, "image", used.byteSize(), used);
            return new Image(context, flags, storage, null, used, shape.type(), Layouts.shared(given));
        }
        Tiling tiling = given.kind().hasRows() ? chosenTiling() : Tiling.LINEAR;
        ImageLayout stored = given.onDevice(tiling);
        Layouts layouts =
                new Layouts(stored, tiling, used == null ? stored : given, used != null || tiling != Tiling.LINEAR);
        DriverBuffer storage =
                Memory.allocate(context, "image", stored.surface(tiling).bytes(), null);
        Image image = new Image(context, flags, storage, null, used, shape.type(), layouts);
        try {
            if (tiling != Tiling.LINEAR) {
                storage.setTiling(tiling, image.surface().rowPitch());
            }
            if (initial != null) {
                Place pixels = new Place.OnHost(HostMemory.source(initial, true), given.whole());
                new Transfer.Copy(pixels, new Place.OnDevice(image, stored.whole())).run();
            }
        } catch (Throwable e) {
            image.close();
            throw OpenClException.from("Setting up an image", e);
        }
        return image;
    }

    /** An image in the memory of a buffer or of another image. */
    Image createOver(Memory parent, long flags, ImageFormat format, ImageShape shape) {
        parent.checkUsableIn(context);
        long inherited = MemoryAccess.inherit(parent.flagBits(), flags);
        ImageLayout layout = layout(format, shape);
        Layouts layouts;
        if (parent instanceof Buffer buffer
                && (layout.kind() == Kind.IMAGE1D_BUFFER || layout.kind() == Kind.IMAGE2D)) {
            layouts = overBuffer(buffer, layout);
        } else if (parent instanceof Image image && layout.kind() == Kind.IMAGE2D && image.type() == shape.type()) {
            layouts = overImage(image, layout);
        } else {
            throw badDescriptor("An " + shape.type() + " cannot share the memory of type " + parent.type());
        }
        parent.hold();
        return new Image(context, inherited, parent.storage(), parent, parent.hostMemory(), shape.type(), layouts);
    }

    private static Layouts overBuffer(Buffer buffer, ImageLayout layout) {
        if (layout.whole().end() > buffer.size()) {
            throw badDescriptor(
                    "An image of " + layout.whole().end() + " bytes does not fit in a buffer of " + buffer.size());
        }
        if (!layout.surface(Tiling.LINEAR).hasUsableLayout()) {
            throw badDescriptor("The row pitch of an image in a buffer is at most " + ImageSurface.MAX_ROW_PITCH
                    + ", not " + layout.rowPitch());
        }
        MemorySegment host = buffer.hostMemory();
        if (layout.kind() == Kind.IMAGE2D && host != null && host.address() % layout.pixelBytes() != 0) {
            throw new OpenClException(
                    ErrorCode.INVALID_IMAGE_FORMAT_DESCRIPTOR,
                    "The buffer's host memory is not aligned to pixels of " + layout.pixelBytes() + " bytes");
        }
        return Layouts.shared(layout);
    }

    private static Layouts overImage(Image image, ImageLayout layout) {
        if (!layout.extent().equals(image.extent())) {
            throw badDescriptor("An image of " + Box.describe(layout.extent()) + " cannot share one of "
                    + Box.describe(image.extent()));
        }
        ImageFormat format = layout.format();
        if (!format.canShare(image.format())) {
            throw new OpenClException(
                    ErrorCode.INVALID_IMAGE_FORMAT_DESCRIPTOR,
                    "An image of " + format + " cannot share one of " + image.format());
        }
        Layouts theirs = image.layouts();
        return new Layouts(
                theirs.stored().withFormat(format),
                theirs.tiling(),
                theirs.mapped().withFormat(format),
                theirs.isMappedByCopy());
    }

    private ImageLayout layout(ImageFormat format, ImageShape shape) {
        Kind kind = shape.kind();
        format.checkSuits(kind);
        Size3 extent = shape.extent();
        Size3 largest = largest(kind, context.device().limits());
        for (int d = 0; d < 3; d++) {
            if (extent.get(d) < 1 || extent.get(d) > largest.get(d)) {
                throw new OpenClException(
                        ErrorCode.INVALID_IMAGE_SIZE,
                        "An " + shape.type() + " has from (1, 1, 1) to " + Box.describe(largest) + " pixels, not "
                                + Box.describe(extent));
            }
        }
        return ImageLayout.of(shape, format);
    }

    private static Size3 largest(Kind kind, DeviceLimits limits) {
        int side = limits.maxImageSide();
        return switch (kind) {
            case IMAGE1D_BUFFER -> new Size3(limits.maxImageBufferWidth(), 1, 1);
            case IMAGE1D -> new Size3(side, 1, 1);
            case IMAGE1D_ARRAY -> new Size3(side, limits.maxImageDepth(), 1);
            case IMAGE2D -> new Size3(side, side, 1);
            case IMAGE2D_ARRAY, IMAGE3D -> new Size3(side, side, limits.maxImageDepth());
        };
    }

    /** Plain rows by default: a CPU reads them fastest, and the host maps them with no copy. */
    private Tiling chosenTiling() {
        String chosen = context.device().environment().getOrDefault("OCL_TILING", "");
        return switch (chosen) {
            case "", "0" -> Tiling.LINEAR;
            case "1" -> Tiling.X;
            case "2" -> Tiling.Y;
            default ->
                throw new OpenClException(
                        ErrorCode.INVALID_VALUE,
                        "OCL_TILING is '" + chosen + "', and must be 0 (none), 1 (X tiles) or 2 (Y tiles)");
        };
    }

    private static OpenClException badDescriptor(String problem) {
        return new OpenClException(ErrorCode.INVALID_IMAGE_DESCRIPTOR, problem);
    }
}
