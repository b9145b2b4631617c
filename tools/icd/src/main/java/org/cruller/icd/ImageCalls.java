package org.cruller.icd;

import static org.cruller.icd.Info.handle;
import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.words;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Image;
import org.cruller.runtime.ImageFormat;
import org.cruller.runtime.ImageShape;
import org.cruller.runtime.MapAccess;
import org.cruller.runtime.Mapping;
import org.cruller.runtime.Memory;
import org.cruller.runtime.MemoryFlag;
import org.cruller.runtime.MemoryType;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.Window;

/** The entry points that make and describe images, and move their pixels. */
final class ImageCalls {
    // The fields of cl_image_desc, by their place in words. The mip levels and the samples share one.
    private static final int WIDTH = 1;
    private static final int HEIGHT = 2;
    private static final int DEPTH = 3;
    private static final int ARRAY_SIZE = 4;
    private static final int ROW_PITCH = 5;
    private static final int SLICE_PITCH = 6;
    private static final int LEVELS_AND_SAMPLES = 7;
    private static final int BACKING_OBJECT = 8;

    private ImageCalls() {}

    static void create(Call call) {
        create(call, call.context(), PropertyList.NONE);
    }

    static void createWithProperties(Call call) {
        create(call, call.context(), MemoryCalls.properties(call));
    }

    /** OpenCL 1.1's way, for a {@code type} of 2D or 3D. */
    static void createOfType(Call call, MemoryType type) {
        Context context = call.context();
        Set<MemoryFlag> flags = MemoryFlag.fromBits(call.word());
        ImageFormat format = format(call.word());
        ImageShape shape = type == MemoryType.IMAGE2D
                ? ImageShape.of2D(call.word(), call.word()).withPitches(call.word(), 0)
                : ImageShape.of3D(call.word(), call.word(), call.word()).withPitches(call.word(), call.word());
        if (shape.depth() == 1) {
            throw new OpenClException(ErrorCode.INVALID_IMAGE_SIZE, "clCreateImage3D needs a depth of at least 2");
        }
        try {
            call.giveObject(context.createImage(flags, format, shape, Host.fromUnlessNull(call.word())));
        } catch (OpenClException e) {
            // These calls have no descriptor to blame for a wrong pitch.
            throw e.code() == ErrorCode.INVALID_IMAGE_DESCRIPTOR
                    ? new OpenClException(ErrorCode.INVALID_IMAGE_SIZE, "The pitches do not suit the image", e)
                    : e;
        }
    }

    static void getSupportedFormats(Call call) {
        Context context = call.context();
        // A kernel can both read and write every format.
        Set<MemoryFlag> flags = MemoryFlag.fromBits(call.word() & ~Cl.MEM_KERNEL_READ_AND_WRITE);
        List<ImageFormat> formats = context.imageFormats(flags, type(call.integer(), ErrorCode.INVALID_VALUE));
        long room = Integer.toUnsignedLong(call.integer());
        long array = call.word();
        if (array != 0 && room == 0) {
            throw Call.invalidValue("There is no room for the answer");
        }
        for (int i = 0; array != 0 && i < Math.min(room, formats.size()); i++) {
            Host.setInteger(array, 2 * i, formats.get(i).channelOrder());
            Host.setInteger(array, 2 * i + 1, formats.get(i).channelType());
        }
        Host.offerInteger(call.word(), formats.size());
    }

    static void getInfo(Call call) {
        Image image = call.image();
        ImageFormat format = image.format();
        ImageShape shape = image.shape();
        int query = call.integer();
        call.giveInfo(
                switch (query) {
                    case Cl.IMAGE_FORMAT -> integers(format.channelOrder(), format.channelType());
                    case Cl.IMAGE_ELEMENT_SIZE -> words(format.pixelBytes());
                    case Cl.IMAGE_ROW_PITCH -> words(shape.rowPitch());
                    case Cl.IMAGE_SLICE_PITCH -> words(shape.slicePitch());
                    case Cl.IMAGE_WIDTH -> words(shape.width());
                    case Cl.IMAGE_HEIGHT -> words(shape.height());
                    case Cl.IMAGE_DEPTH -> words(shape.depth());
                    case Cl.IMAGE_ARRAY_SIZE -> words(shape.arraySize());
                    case Cl.IMAGE_BUFFER -> handle(image.parent());
                    case Cl.IMAGE_NUM_MIP_LEVELS, Cl.IMAGE_NUM_SAMPLES -> integers(0);
                    default -> throw Info.unknown(query);
                });
    }

    static void transfer(Call call, Direction direction) {
        CommandQueue queue = call.queue();
        Image image = call.image();
        boolean blocking = call.flag();
        Size3 origin = origin(call);
        Size3 region = region(call);
        Window layout = new Window(Size3.ZERO, call.word(), call.word());
        MemorySegment host = Host.from(call.pointer("The host memory"));
        call.giveEvent(
                direction == Direction.READ
                        ? queue.enqueueReadImage(image, blocking, origin, region, layout, host, call.waitList())
                        : queue.enqueueWriteImage(image, blocking, origin, region, layout, host, call.waitList()));
    }

    static void copy(Call call) {
        call.giveEvent(call.queue()
                .enqueueCopyImage(
                        call.image(), call.image(), origin(call), origin(call), region(call), call.waitList()));
    }

    static void copyToBuffer(Call call) {
        call.giveEvent(call.queue()
                .enqueueCopyImageToBuffer(
                        call.image(), call.buffer(), origin(call), region(call), call.word(), call.waitList()));
    }

    static void copyFromBuffer(Call call) {
        call.giveEvent(call.queue()
                .enqueueCopyBufferToImage(
                        call.buffer(), call.image(), call.word(), origin(call), region(call), call.waitList()));
    }

    static void fill(Call call) {
        CommandQueue queue = call.queue();
        Image image = call.image();
        MemorySegment color =
                Host.bytes(call.pointer("The color"), image.format().colorBytes());
        call.giveEvent(queue.enqueueFillImage(image, color, origin(call), region(call), call.waitList()));
    }

    static void map(Call call) {
        CommandQueue queue = call.queue();
        Image image = call.image();
        boolean blocking = call.flag();
        MapAccess access = MapAccess.fromBits(call.word());
        Size3 origin = origin(call);
        Size3 region = region(call);
        long rowPitch = call.pointer("The place for the row pitch");
        long slicePitch = image.shape().slicePitch() == 0 ? call.word() : call.pointer("The place for the slice pitch");
        Mapping mapping = queue.enqueueMapImage(image, blocking, access, origin, region, call.waitList());
        Host.setWord(rowPitch, 0, mapping.rowPitch());
        Host.offerWord(slicePitch, mapping.slicePitch());
        call.giveEvent(mapping.event());
        call.givePointer(mapping.address());
    }

    private static void create(Call call, Context context, long[] properties) {
        Set<MemoryFlag> flags = MemoryFlag.fromBits(call.word());
        ImageFormat format = format(call.word());
        long descriptor = call.word();
        ImageShape shape = shape(descriptor);
        MemorySegment host = Host.fromUnlessNull(call.word());
        long shared = Host.word(descriptor, BACKING_OBJECT);
        if (shared == 0) {
            call.giveObject(context.createImage(flags, format, shape, host), properties);
        } else if (host == null
                || flags.contains(MemoryFlag.USE_HOST_PTR)
                || flags.contains(MemoryFlag.COPY_HOST_PTR)) {
            Memory parent = call.find(shared, Memory.class, ErrorCode.INVALID_IMAGE_DESCRIPTOR);
            call.giveObject(context.createImageOver(parent, flags, format, shape), properties);
        } else {
            throw new OpenClException(ErrorCode.INVALID_HOST_PTR, "An image in another object takes no host memory");
        }
    }

    private static ImageFormat format(long address) {
        if (address == 0) {
            throw new OpenClException(ErrorCode.INVALID_IMAGE_FORMAT_DESCRIPTOR, "The format is null");
        }
        return new ImageFormat(Host.integer(address, 0), Host.integer(address, 1));
    }

    private static ImageShape shape(long address) {
        if (address == 0) {
            throw new OpenClException(ErrorCode.INVALID_IMAGE_DESCRIPTOR, "The descriptor is null");
        }
        if (Host.word(address, LEVELS_AND_SAMPLES) != 0) {
            throw new OpenClException(ErrorCode.INVALID_IMAGE_DESCRIPTOR, "An image cannot have mip levels or samples");
        }
        return new ImageShape(
                type(Host.integer(address, 0), ErrorCode.INVALID_IMAGE_DESCRIPTOR),
                Host.word(address, WIDTH),
                Host.word(address, HEIGHT),
                Host.word(address, DEPTH),
                Host.word(address, ARRAY_SIZE),
                Host.word(address, ROW_PITCH),
                Host.word(address, SLICE_PITCH));
    }

    private static MemoryType type(int value, ErrorCode invalid) {
        for (MemoryType type : MemoryType.values()) {
            if (type.value() == value) {
                return type;
            }
        }
        throw new OpenClException(invalid, "No image type is 0x" + Integer.toHexString(value));
    }

    private static Size3 origin(Call call) {
        return call.triple("The origin");
    }

    private static Size3 region(Call call) {
        return call.triple("The region");
    }
}
