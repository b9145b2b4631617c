package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.abi.Size3;

/** Checks the arguments of a context's transfers, and turns them into enqueue data. */
record Transfers(Context context) {
    Transfer read(Buffer buffer, long offset, MemorySegment host, boolean blocking) {
        buffer.checkUsableIn(context);
        buffer.checkRange(offset, host.byteSize());
        MemoryAccess.checkHostReads(buffer.flagBits());
        return new Transfer.Read(buffer, offset, HostMemory.destination(host, blocking));
    }

    Transfer write(Buffer buffer, long offset, MemorySegment host, boolean blocking) {
        buffer.checkUsableIn(context);
        buffer.checkRange(offset, host.byteSize());
        MemoryAccess.checkHostWrites(buffer.flagBits());
        return new Transfer.Write(buffer, offset, HostMemory.source(host, blocking));
    }

    Transfer read(Place.OnDevice from, MemorySegment host, Window window, boolean blocking) {
        Box box = Box.of(window, from.box().region(), host.byteSize());
        MemoryAccess.checkHostReads(from.memory().flagBits());
        return new Transfer.Copy(from, new Place.OnHost(HostMemory.destination(host, blocking), box));
    }

    Transfer write(Place.OnDevice to, MemorySegment host, Window window, boolean blocking) {
        Box box = Box.of(window, to.box().region(), host.byteSize());
        MemoryAccess.checkHostWrites(to.memory().flagBits());
        return new Transfer.Copy(new Place.OnHost(HostMemory.source(host, blocking), box), to);
    }

    Transfer copy(Place.OnDevice from, Place.OnDevice to) {
        if (from.memory() instanceof Image source
                && to.memory() instanceof Image target
                && !source.format().equals(target.format())) {
            throw new OpenClException(
                    ErrorCode.IMAGE_FORMAT_MISMATCH,
                    "A copy cannot turn " + source.format() + " into " + target.format());
        }
        if (from.memory() == to.memory()
                && from.box().rowPitch() != to.box().rowPitch()
                && from.box().slicePitch() != to.box().slicePitch()) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE, "Rectangles in one buffer need the same row pitch or slice pitch");
        }
        if (from.overlaps(to)) {
            throw new OpenClException(ErrorCode.MEM_COPY_OVERLAP, "The source and the destination overlap");
        }
        return new Transfer.Copy(from, to);
    }

    Transfer fill(Buffer buffer, MemorySegment pattern, long offset, long size) {
        Place.OnDevice place = range(buffer, offset, size);
        long unit = pattern.byteSize();
        if (Long.bitCount(unit) != 1 || unit > DeviceLimits.LARGEST_TYPE_BYTES) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE,
                    "A pattern's size is a power of two up to " + DeviceLimits.LARGEST_TYPE_BYTES + ", not " + unit);
        }
        if (offset % unit != 0 || size % unit != 0) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE,
                    "The offset " + offset + " and the size " + size + " must be multiples of the pattern's " + unit
                            + " bytes");
        }
        return new Transfer.Fill(place, pattern.toArray(JAVA_BYTE));
    }

    Transfer fill(Image image, MemorySegment color, Size3 origin, Size3 region) {
        return new Transfer.Fill(pixels(image, origin, region), FillColor.encode(color, image.format()));
    }

    Place.OnDevice range(Buffer buffer, long offset, long size) {
        buffer.checkUsableIn(context);
        buffer.checkRange(offset, size);
        return new Place.OnDevice(buffer, Box.linear(offset, size));
    }

    /** As {@link #range}, for the commands that OpenCL does not let be empty. */
    Place.OnDevice nonEmptyRange(Buffer buffer, long offset, long size) {
        Place.OnDevice place = range(buffer, offset, size);
        if (size == 0) {
            throw new OpenClException(ErrorCode.INVALID_VALUE, "The size is 0");
        }
        return place;
    }

    Place.OnDevice rectangle(Buffer buffer, Window window, Size3 region) {
        buffer.checkUsableIn(context);
        Box box = Box.of(checkWholeRows(window, region), region, buffer.size());
        return new Place.OnDevice(buffer, box);
    }

    /** The packed bytes of a buffer that match some pixels. */
    Place.OnDevice packed(Buffer buffer, long offset, Place.OnDevice pixels) {
        return rectangle(
                buffer, new Window(new Size3(offset, 0, 0), 0, 0), pixels.box().region());
    }

    Place.OnDevice pixels(Image image, Size3 origin, Size3 region) {
        image.checkUsableIn(context);
        return new Place.OnDevice(image, image.box(origin, region));
    }

    /** The rectangle commands of buffers, unlike those of images, want slices made of whole rows. */
    static Window checkWholeRows(Window window, Size3 region) {
        long rowPitch = window.rowPitch() == 0 ? region.x() : window.rowPitch();
        if (rowPitch != 0 && window.slicePitch() % rowPitch != 0) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE,
                    "The slice pitch " + window.slicePitch() + " is not a multiple of the row pitch " + rowPitch);
        }
        return window;
    }
}
