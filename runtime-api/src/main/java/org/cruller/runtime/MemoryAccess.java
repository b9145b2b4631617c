package org.cruller.runtime;

import static org.cruller.runtime.MemoryFlag.ALLOC_HOST_PTR;
import static org.cruller.runtime.MemoryFlag.COPY_HOST_PTR;
import static org.cruller.runtime.MemoryFlag.HOST_NO_ACCESS;
import static org.cruller.runtime.MemoryFlag.HOST_READ_ONLY;
import static org.cruller.runtime.MemoryFlag.HOST_WRITE_ONLY;
import static org.cruller.runtime.MemoryFlag.READ_ONLY;
import static org.cruller.runtime.MemoryFlag.READ_WRITE;
import static org.cruller.runtime.MemoryFlag.USE_HOST_PTR;
import static org.cruller.runtime.MemoryFlag.WRITE_ONLY;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** OpenCL's rules for {@link MemoryFlag}s, on their bits. */
final class MemoryAccess {
    private static final long KERNEL = READ_WRITE.bit() | WRITE_ONLY.bit() | READ_ONLY.bit();
    private static final long HOST = HOST_WRITE_ONLY.bit() | HOST_READ_ONLY.bit() | HOST_NO_ACCESS.bit();
    private static final long PLACEMENT = USE_HOST_PTR.bit() | ALLOC_HOST_PTR.bit() | COPY_HOST_PTR.bit();

    private MemoryAccess() {}

    static void checkCombination(long flags) {
        if (Long.bitCount(flags & KERNEL) > 1
                || Long.bitCount(flags & HOST) > 1
                || (USE_HOST_PTR.isIn(flags) && Long.bitCount(flags & PLACEMENT) > 1)) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE, "The flags " + MemoryFlag.fromBits(flags) + " contradict each other");
        }
    }

    /** Checks that host memory comes with the flags that need it and no others, and gives its first {@code size}. */
    static @Nullable MemorySegment initialMemory(long flags, @Nullable MemorySegment host, long size) {
        if ((USE_HOST_PTR.isIn(flags) || COPY_HOST_PTR.isIn(flags)) != (host != null)) {
            throw new OpenClException(
                    ErrorCode.INVALID_HOST_PTR,
                    host == null
                            ? "USE_HOST_PTR and COPY_HOST_PTR need host memory"
                            : "Host memory was given without USE_HOST_PTR or COPY_HOST_PTR");
        }
        if (host == null) {
            return null;
        }
        if (host.byteSize() < size) {
            throw new OpenClException(
                    ErrorCode.INVALID_HOST_PTR, "The host memory has " + host.byteSize() + " bytes, not " + size);
        }
        if (USE_HOST_PTR.isIn(flags) && (!host.isNative() || host.isReadOnly())) {
            throw new OpenClException(
                    ErrorCode.INVALID_HOST_PTR, "USE_HOST_PTR needs writable native memory, such as an Arena's");
        }
        HostMemory.checkAccessible(host);
        return host.asSlice(0, size);
    }

    /** The flags of an object in another: it may only narrow its parent's access, and inherits what it does not say. */
    static long inherit(long parent, long flags) {
        checkCombination(flags);
        long kernel = flags & KERNEL;
        long host = flags & HOST;
        boolean widensKernel =
                kernel != 0 && (WRITE_ONLY.isIn(parent) || READ_ONLY.isIn(parent)) && kernel != (parent & KERNEL);
        boolean widensHost = host != 0 && (parent & HOST) != 0 && host != (parent & HOST) && !HOST_NO_ACCESS.isIn(host);
        if ((flags & PLACEMENT) != 0 || widensKernel || widensHost) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE,
                    "Memory with " + MemoryFlag.fromBits(parent) + " cannot have a sub-buffer or image with "
                            + MemoryFlag.fromBits(flags));
        }
        return (kernel == 0 ? parent & KERNEL : kernel) | (host == 0 ? parent & HOST : host) | (parent & PLACEMENT);
    }

    static void checkHostReads(long flags) {
        if (HOST_WRITE_ONLY.isIn(flags) || HOST_NO_ACCESS.isIn(flags)) {
            throw refused("read", flags);
        }
    }

    static void checkHostWrites(long flags) {
        if (HOST_READ_ONLY.isIn(flags) || HOST_NO_ACCESS.isIn(flags)) {
            throw refused("write", flags);
        }
    }

    private static OpenClException refused(String verb, long flags) {
        return new OpenClException(
                ErrorCode.INVALID_OPERATION,
                "The host may not " + verb + " memory made with " + MemoryFlag.fromBits(flags & HOST));
    }
}
