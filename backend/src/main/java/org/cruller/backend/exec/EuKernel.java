package org.cruller.backend.exec;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.cruller.backend.gen9.flow.ThreadShape;
import org.cruller.backend.gen9.isa.Assembly;
import org.cruller.backend.gen9.isa.EuDecoder;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.gen9.translate.Needs;
import org.cruller.backend.gen9.translate.ThreadAbi;
import org.cruller.backend.ir.IrException;

/** A kernel of Gen9 code, and the machine code made of it so far. Thread-safe. */
public final class EuKernel {
    private final CodeGenerator generator;
    private final EuSeats seats;
    private final byte[] bytes;
    private final List<EuInstruction> instructions;
    private final Needs needs;
    private final Map<ThreadShape, MemorySegment> entryPoints = new HashMap<>();

    EuKernel(CodeGenerator generator, EuSeats seats, MemorySegment heap) {
        this.generator = generator;
        this.seats = seats;
        instructions = EuDecoder.kernel(heap);
        bytes = heap.asSlice(0, instructions.getLast().next()).toArray(JAVA_BYTE);
        needs = Needs.of(instructions);
    }

    public Needs needs() {
        return needs;
    }

    /**
     * The machine code for one launch. Its dispatch's payload must be as {@link ThreadAbi} says.
     *
     * @param threads how many make a group
     * @param slots how many threads the driver has provided for at once
     * @param images for each of the {@link Needs#images}
     * @throws KernelException if the code holds something that the emulator lacks
     */
    public NativeKernel specialise(ThreadShape shape, int threads, int slots, List<ImageUnit> images) {
        return new EuLaunch(this, entryPoint(shape), seats, needs.hasBarriers() ? threads : 1, slots, images);
    }

    /** The code holds no name, so it is known by its checksum. */
    String name() {
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        return "kernel " + HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    boolean isAtStartOf(MemorySegment heap) {
        return heap.byteSize() >= bytes.length
                && MemorySegment.mismatch(heap, 0, bytes.length, MemorySegment.ofArray(bytes), 0, bytes.length) < 0;
    }

    String describe(int address) {
        return "byte " + address + " of the kernel: "
                + Assembly.text(EuDecoder.instruction(MemorySegment.ofArray(bytes), address));
    }

    private synchronized MemorySegment entryPoint(ThreadShape shape) {
        MemorySegment entry = entryPoints.get(shape);
        if (entry == null) {
            try {
                entry = SharedObjects.load(generator.sharedObject(bytes, instructions, shape))
                        .findOrThrow(ThreadAbi.ENTRY);
            } catch (IOException | IsaException | IrException e) {
                throw new KernelException(String.valueOf(e.getMessage()), e);
            }
            entryPoints.put(shape, entry);
        }
        return entry;
    }
}
