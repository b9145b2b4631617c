package org.cruller.backend.exec;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.gen9.translate.ThreadAbi;

/**
 * The sampler, or the typed data port, for one use of one image. It is an ordinary kernel with a work-item for each
 * channel of a message, which translated code calls directly. So pixels have one implementation for both kinds of code.
 *
 * @param surface the image's binding table index in the launch
 * @param sampler as OpenCL C's {@code CLK_} constants combine
 */
public record ImageUnit(LoadedKernel kernel, int surface, int sampler) {
    private static final Size3 CHANNELS = new Size3(ThreadAbi.PIXEL_CHANNELS, 1, 1);
    private static final Size3 ONE = new Size3(1, 1, 1);
    private static final long PIXELS_ADDRESS = 1L << 40;

    /** What one host thread calls a unit with. */
    static final class Port {
        private final Dispatch dispatch = new Dispatch();
        private final Workspace workspace = new Workspace();
    }

    /** Readies the port, and enters it in the table that translated code reads. */
    void connect(Port port, Dispatch launch, MemorySegment memory, int unit) {
        Dispatch dispatch = port.dispatch;
        List<KernelParameter> parameters = kernel.info().parameters();
        KernelParameter pixels = parameters.get(1);
        Payload.setRange(dispatch.payload(), 1, Size3.ZERO, CHANNELS, CHANNELS, CHANNELS);
        dispatch.setGroups(Size3.ZERO, ONE);
        surfaceIn(dispatch, parameters.get(0).bti()).copyFrom(surfaceIn(launch, surface));
        dispatch.setSurface(pixels.bti(), memory.address() + ThreadAbi.PIXELS, ThreadAbi.PIXEL_BYTES, PIXELS_ADDRESS);
        dispatch.payload().set(JAVA_LONG_UNALIGNED, pixels.offset(), PIXELS_ADDRESS);
        dispatch.payload().set(JAVA_INT_UNALIGNED, parameters.get(2).offset(), sampler);
        MachineCode code = (MachineCode) kernel.specialise(dispatch);
        long entry = ThreadAbi.IMAGE_UNITS + (long) unit * ThreadAbi.IMAGE_UNIT_BYTES;
        memory.set(JAVA_LONG, entry, code.entryAddress());
        memory.set(JAVA_LONG, entry + Long.BYTES, dispatch.address());
        memory.set(
                JAVA_LONG,
                entry + 2L * Long.BYTES,
                code.reserve(dispatch, port.workspace).address());
    }

    private static MemorySegment surfaceIn(Dispatch dispatch, int bti) {
        int offset = Dispatch.surfaceOffset(bti);
        return MemorySegment.ofAddress(dispatch.address() + offset)
                .reinterpret(Dispatch.surfaceOffset(bti + 1) - offset);
    }
}
