package org.cruller.emulator;

import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.ir.ImageField;
import org.cruller.intel.gen9.BindingTable;
import org.cruller.intel.gen9.SurfaceState;
import org.cruller.runtime.driver.ImageSurface;

/** Follows a binding table to its surfaces, and tells the kernel where each lies in the host's memory. */
final class Surfaces {
    private static final String TABLE = "the binding table";
    private static final String STATE = "a surface state";
    private static final String SURFACE = "the surface";

    private final Dispatch dispatch;
    private final int[] table = new int[KernelInfo.MAX_SURFACES];
    private final int[] surface = new int[SurfaceState.DWORDS];

    /** The indices whose image fields are not zero. */
    private final boolean[] isImage = new boolean[KernelInfo.MAX_SURFACES];

    Surfaces(Dispatch dispatch) {
        this.dispatch = dispatch;
    }

    void bind(Request request, int tableOffset, int count) {
        if (count == 0) {
            return;
        }
        Heap heap = request.state().surfaces;
        request.read(heap.address(tableOffset, (long) count * BindingTable.ENTRY_BYTES, TABLE), table, count, TABLE);
        for (int bti = 0; bti < count; bti++) {
            try {
                long state = heap.address(BindingTable.surfaceOffset(table, bti), SurfaceState.BYTES, STATE);
                request.read(state, surface, surface.length, STATE);
                bind(request, bti);
            } catch (BatchException | IllegalArgumentException e) {
                throw new BatchException("binding table index " + bti + ": " + e.getMessage());
            }
        }
    }

    private void bind(Request request, int bti) {
        if (isImage[bti]) {
            clearImage(bti);
        }
        int type = SurfaceState.type(surface);
        switch (type) {
            case SurfaceState.TYPE_NULL -> dispatch.setSurface(bti, 0, 0, 0);
            case SurfaceState.TYPE_BUFFER -> setRange(request, bti, SurfaceState.bufferBytes(surface));
            case SurfaceState.TYPE_2D -> {
                ImageSurface image = SurfaceState.image(surface);
                setRange(request, bti, SurfaceState.imageBytes(image));
                setImage(bti, image);
            }
            default -> throw new BatchException("the emulator has no surfaces of type " + type);
        }
    }

    private void setRange(Request request, int bti, long bytes) {
        long address = SurfaceState.address(surface);
        dispatch.setSurface(bti, request.translate(address, bytes, SURFACE), bytes, address);
    }

    private void setImage(int bti, ImageSurface image) {
        isImage[bti] = true;
        dispatch.setImageField(bti, ImageField.WIDTH, image.width());
        dispatch.setImageField(bti, ImageField.HEIGHT, image.height());
        dispatch.setImageField(bti, ImageField.DEPTH, 1);
        dispatch.setImageField(bti, ImageField.ROW_PITCH, image.rowPitch());
        dispatch.setImageField(bti, ImageField.SLICE_ROWS, image.height());
        dispatch.setImageField(bti, ImageField.CHANNEL_ORDER, image.channelOrder());
        dispatch.setImageField(bti, ImageField.CHANNEL_TYPE, image.channelType());
        int tiling =
                switch (image.tiling()) {
                    case LINEAR -> 0;
                    case X -> 1;
                    case Y -> 2;
                };
        dispatch.setImageField(bti, ImageField.TILING, tiling);
    }

    /** A kernel that expects an image and gets none must not see the shape of an earlier one. */
    private void clearImage(int bti) {
        isImage[bti] = false;
        for (ImageField field : ImageField.values()) {
            dispatch.setImageField(bti, field, 0);
        }
    }
}
