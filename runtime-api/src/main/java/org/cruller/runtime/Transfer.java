package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.List;

/** A command that the host carries out itself. Its bounds have been checked. */
sealed interface Transfer extends EnqueueData {
    void run();

    /** From a buffer until {@code host} is full. */
    record Read(Buffer buffer, long offset, MemorySegment host) implements Transfer {
        @Override
        public void run() {
            long base = buffer.offset() + offset;
            if (BulkMemory.isWorthSharing(host.byteSize())) {
                BulkMemory.share(
                        host.byteSize(),
                        (start, length) -> buffer.storage().read(base + start, host.asSlice(start, length)));
            } else {
                buffer.storage().read(base, host);
            }
        }

        @Override
        public List<Buffer> uses() {
            return List.of(buffer);
        }
    }

    /** All of {@code host} to a buffer. */
    record Write(Buffer buffer, long offset, MemorySegment host) implements Transfer {
        @Override
        public void run() {
            long base = buffer.offset() + offset;
            if (BulkMemory.isWorthSharing(host.byteSize())) {
                BulkMemory.share(
                        host.byteSize(),
                        (start, length) -> buffer.storage().write(base + start, host.asSlice(start, length)));
            } else {
                buffer.storage().write(base, host);
            }
        }

        @Override
        public List<Buffer> uses() {
            return List.of(buffer);
        }
    }

    /** From one box to another of the same region. */
    record Copy(Place from, Place to) implements Transfer {
        @Override
        public void run() {
            if (from.isTiled() || to.isTiled()) {
                TiledMemory.copy(from, to);
            } else if (DistantMemory.holds(from) || DistantMemory.holds(to)) {
                DistantMemory.copy(from, to);
            } else {
                BulkMemory.copy(from.bytes(), from.box(), to.bytes(), to.box());
            }
        }

        @Override
        public List<Memory> uses() {
            if (from instanceof Place.OnDevice source) {
                return to instanceof Place.OnDevice target
                        ? List.of(source.memory(), target.memory())
                        : List.of(source.memory());
            }
            return to instanceof Place.OnDevice target ? List.of(target.memory()) : List.of();
        }
    }

    /** Any other work, on the bytes of these memory objects or of none. */
    record Step(Runnable work, List<Memory> uses) implements Transfer {
        @Override
        public void run() {
            work.run();
        }
    }

    /** A pattern all over a box. */
    @SuppressWarnings("ArrayRecordComponent") // The pattern is a private copy, and fills are never compared.
    record Fill(Place.OnDevice place, byte[] pattern) implements Transfer {
        @Override
        public void run() {
            if (place.isTiled()) {
                TiledMemory.fill(place, pattern);
            } else if (DistantMemory.holds(place)) {
                DistantMemory.fill(place, pattern);
            } else {
                BulkMemory.fill(place.bytes(), place.box(), pattern);
            }
        }

        @Override
        public List<Memory> uses() {
            return List.of(place.memory());
        }
    }
}
