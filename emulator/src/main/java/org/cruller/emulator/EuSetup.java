package org.cruller.emulator;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.EuKernel;
import org.cruller.backend.exec.ImageUnit;
import org.cruller.backend.exec.KernelLoader;
import org.cruller.backend.exec.NativeKernel;
import org.cruller.backend.gen9.flow.ThreadShape;
import org.cruller.backend.gen9.isa.Service;
import org.cruller.backend.gen9.translate.ImageUse;
import org.cruller.backend.gen9.translate.Needs;
import org.cruller.intel.gen9.InterfaceDescriptor;
import org.cruller.intel.gen9.SamplerState;
import org.cruller.intel.gen9.SurfaceState;

/** Gathers what a launch of Gen9 code needs. The code has no header, so its messages say which surfaces it uses. */
final class EuSetup {
    private static final String SAMPLER = "a sampler state";
    private static final int MAX_THREADS_IN_GROUP = 64;

    private final KernelLoader loader;
    private final Dispatch dispatch;
    private final DispatchWriter writer;
    private final Surfaces surfaces;
    private final EuPayload payload;
    private final ImageKernels imageKernels;

    EuSetup(KernelLoader loader, Dispatch dispatch, DispatchWriter writer, Surfaces surfaces) {
        this.loader = loader;
        this.dispatch = dispatch;
        this.writer = writer;
        this.surfaces = surfaces;
        payload = new EuPayload(dispatch.payload());
        imageKernels = new ImageKernels(loader);
    }

    /** Fills in the dispatch, apart from its groups and local memory. */
    NativeKernel prepare(Request request, int[] walker, int at, int[] descriptor, MemorySegment code) {
        EuKernel kernel = loader.loadGen9(code);
        Needs needs = kernel.needs();
        int threads = InterfaceDescriptor.threads(descriptor);
        if (threads > MAX_THREADS_IN_GROUP) {
            throw new BatchException("a group has " + threads + " threads");
        }
        if (needs.hasBarriers() && threads > 1 && !InterfaceDescriptor.hasBarrier(descriptor)) {
            throw new BatchException("the kernel waits at a barrier, which its interface descriptor does not enable");
        }
        ThreadShape shape = payload.set(request, walker, at, descriptor);
        int table = InterfaceDescriptor.bindingTableOffset(descriptor);
        for (int bti : needs.buffers()) {
            if (SurfaceState.type(surfaces.bindOne(request, table, bti)) == SurfaceState.TYPE_NULL) {
                // Channels that are out of bounds read the first bytes, and then drop them.
                writer.setBuffer(bti, dispatch.payload().address(), 0, 0);
            }
        }
        List<ImageUnit> images = new ArrayList<>();
        for (ImageUse use : needs.images()) {
            images.add(imageUnit(request, descriptor, use));
        }
        writer.clearResident();
        if (needs.isStateless()) {
            listResident(request);
        }
        return kernel.specialise(shape, threads, request.state().threadSlots, images);
    }

    /** Objects that adjoin make one range, since an access may lie across them. */
    private void listResident(Request request) {
        TreeMap<Long, Integer> byAddress = new TreeMap<>();
        for (int i = 0; i < request.objectCount(); i++) {
            byAddress.put(request.gpuAddress(i), i);
        }
        List<Integer> order = List.copyOf(byAddress.values());
        long bytes = 0;
        for (int i = 0; i < order.size(); i++) {
            int object = order.get(i);
            if (i + 1 < order.size() && request.adjoin(object, order.get(i + 1))) {
                bytes += request.size(object);
            } else {
                writer.addResident(
                        request.hostAddress(object) - bytes,
                        bytes + request.size(object),
                        request.gpuAddress(object) - bytes);
                bytes = 0;
            }
        }
    }

    private ImageUnit imageUnit(Request request, int[] descriptor, ImageUse use) {
        if (use.surface() >= KernelInfo.MAX_SURFACES) {
            throw new BatchException("the emulator lacks binding table index " + use.surface());
        }
        int[] surface = surfaces.bindOne(request, InterfaceDescriptor.bindingTableOffset(descriptor), use.surface());
        if (!SurfaceState.isImage(surface)) {
            throw new BatchException("binding table index " + use.surface() + " is used as an image, and is none");
        }
        int sampler = 0;
        if (use.access() == Service.ImageAccess.SAMPLE) {
            int[] state = new int[SamplerState.DWORDS];
            long offset = InterfaceDescriptor.samplersOffset(descriptor) + (long) use.sampler() * SamplerState.BYTES;
            request.read(
                    request.state().dynamic.address(offset, SamplerState.BYTES, SAMPLER), state, state.length, SAMPLER);
            sampler = SamplerState.kernelBits(state);
        }
        return new ImageUnit(imageKernels.of(SurfaceState.image(surface).kind(), use.access()), use.surface(), sampler);
    }
}
