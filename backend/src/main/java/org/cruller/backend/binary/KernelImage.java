package org.cruller.backend.binary;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.analysis.Verifier;
import org.cruller.backend.ir.Function;

/**
 * A kernel as it lies in the instruction heap: its launch information and its IR, under a checksum. Bad bytes give an
 * {@link org.cruller.backend.ir.IrException}, and nothing else.
 */
public final class KernelImage {
    /**
     * What tells one image from another.
     *
     * @param length the bytes of the whole image
     */
    public record Header(long digestLow, long digestHigh, int length) {
        // By hand, since a record's own take milliseconds to link on the way to the first launch.
        @Override
        public boolean equals(Object other) {
            return other instanceof Header that
                    && digestLow == that.digestLow
                    && digestHigh == that.digestHigh
                    && length == that.length;
        }

        @Override
        public int hashCode() {
            return (int) digestLow;
        }
    }

    private KernelImage() {}

    public static byte[] write(Function kernel) {
        Encoder out = new Encoder();
        KernelInfoCodec.write(out, kernel.kernel());
        FunctionCodec.write(out, kernel);
        return Envelope.KERNEL.seal(out.toBytes());
    }

    /** A fresh, verified copy of the kernel at the start of the heap. */
    public static Function read(MemorySegment heap) {
        Decoder in = Envelope.KERNEL.open(heap);
        Function kernel = FunctionCodec.read(in, KernelInfoCodec.read(in));
        Verifier.check(kernel);
        KernelContract.check(kernel);
        return kernel;
    }

    /** The length that an image's first 32 bytes give, unchecked, or 0 if they start no image. */
    public static long declaredLength(MemorySegment start) {
        return Envelope.KERNEL.declaredLength(start);
    }

    /** Cheap enough for every launch: the digest is read, not checked. */
    public static Header header(MemorySegment heap) {
        return Envelope.KERNEL.header(heap);
    }
}
