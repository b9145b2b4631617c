package org.cruller.emulator;

import org.cruller.backend.abi.KernelInfo;
import org.cruller.intel.gen9.SurfaceState;

/** Works out the memory that a launch may reach through pointers that it did not get as arguments. */
final class ResidentList {

    private final Request request;
    private final Surfaces surfaces;

    /** For each of the request's objects, the bytes that may be reached. */
    private final long[] starts;

    private final long[] sizes;

    ResidentList(Request request, Surfaces surfaces) {
        this.surfaces = surfaces;
        this.request = request;
        starts = new long[request.objectCount()];
        sizes = new long[starts.length];
    }

    /** Leaves out the batch and the code, so that a stray pointer into them is a fault like any other. */
    void write(DispatchWriter dispatch, int tableOffset, KernelInfo kernel, long code) {
        int count = request.objectCount();
        int used = kernel.surfaceCount();
        for (int i = 0; i < count; i++) {
            sizes[i] = request.size(i);
        }
        // The kernel finds its own surfaces by itself. The rest of their objects is out of bounds, unless named below.
        for (int own = 0; own < used; own++) {
            if (dispatch.size(own) > 0) {
                sizes[request.objectAt(dispatch.gpuAddress(own), "the surface")] = 0;
            }
        }
        int bti = used;
        while (bti < KernelInfo.MAX_SURFACES && narrow(tableOffset, bti)) {
            bti++;
        }
        sizes[request.objectAt(request.batchAddress, "the batch")] = 0;
        sizes[request.objectAt(code, "the kernel")] = 0;
        for (int i = 0; i < count; i++) {
            if (sizes[i] > 0) {
                dispatch.addResident(request.hostAddress(i) + starts[i], sizes[i], request.gpuAddress(i) + starts[i]);
            }
        }
    }

    /** An object is whole pages. A buffer surface after the kernel's own gives its exact bytes; false if there is none. */
    private boolean narrow(int tableOffset, int bti) {
        int[] surface = surfaces.read(request, tableOffset, bti);
        if (SurfaceState.type(surface) != SurfaceState.TYPE_BUFFER) {
            return false;
        }
        long address = SurfaceState.address(surface);
        int object = request.objectAt(address, "the surface");
        starts[object] = address - request.gpuAddress(object);
        sizes[object] = Math.min(SurfaceState.bufferBytes(surface), request.size(object) - starts[object]);
        return true;
    }
}
