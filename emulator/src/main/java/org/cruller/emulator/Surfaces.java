package org.cruller.emulator;

import org.cruller.backend.abi.KernelInfo;
import org.cruller.intel.gen9.BindingTable;
import org.cruller.intel.gen9.SurfaceState;
import org.cruller.runtime.driver.ImageSurface;

/** Follows a binding table to its surfaces, and tells the kernel where each lies in the host's memory. */
final class Surfaces {
    private static final String TABLE = "the binding table";
    private static final String STATE = "a surface state";
    private static final String SURFACE = "the surface";

    private final DispatchWriter dispatch;
    private final int[] table = new int[KernelInfo.MAX_SURFACES];
    private final int[] surface = new int[SurfaceState.DWORDS];

    Surfaces(DispatchWriter dispatch) {
        this.dispatch = dispatch;
    }

    void bind(Request request, int tableOffset, int count) {
        if (count == 0) {
            return;
        }
        Heap heap = request.state().surfaces;
        request.read(heap.address(tableOffset, (long) count * BindingTable.ENTRY_BYTES, TABLE), table, count, TABLE);
        for (int bti = 0; bti < count; bti++) {
            follow(request, BindingTable.surfaceOffset(table, bti), bti);
        }
    }

    /** Binds one index, and gives its surface state until the next call. */
    int[] bindOne(Request request, int tableOffset, int bti) {
        follow(request, readEntry(request, tableOffset, bti), bti);
        return surface;
    }

    /** As {@link #bindOne}, but binds nothing. */
    int[] read(Request request, int tableOffset, int bti) {
        readState(request, readEntry(request, tableOffset, bti));
        return surface;
    }

    private long readEntry(Request request, int tableOffset, int bti) {
        long entry = tableOffset + (long) bti * BindingTable.ENTRY_BYTES;
        request.read(request.state().surfaces.address(entry, BindingTable.ENTRY_BYTES, TABLE), table, 1, TABLE);
        return BindingTable.surfaceOffset(table, 0);
    }

    private void readState(Request request, long offset) {
        request.read(
                request.state().surfaces.address(offset, SurfaceState.BYTES, STATE), surface, surface.length, STATE);
    }

    private void follow(Request request, long offset, int bti) {
        try {
            readState(request, offset);
            bind(request, bti);
        } catch (BatchException | IllegalArgumentException e) {
            throw new BatchException("binding table index " + bti + ": " + e.getMessage());
        }
    }

    private void bind(Request request, int bti) {
        int type = SurfaceState.type(surface);
        long address = SurfaceState.address(surface);
        if (SurfaceState.isImage(surface)) {
            ImageSurface image = SurfaceState.image(surface);
            long bytes = SurfaceState.imageBytes(image);
            dispatch.setImage(bti, request.translate(address, bytes, SURFACE), bytes, address, image);
            return;
        }
        switch (type) {
            case SurfaceState.TYPE_NULL -> dispatch.setBuffer(bti, 0, 0, 0);
            case SurfaceState.TYPE_BUFFER -> {
                long bytes = SurfaceState.bufferBytes(surface);
                dispatch.setBuffer(bti, request.translate(address, bytes, SURFACE), bytes, address);
            }
            default -> throw new BatchException("the emulator has no surfaces of type " + type);
        }
    }
}
