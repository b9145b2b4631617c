package org.cruller.emulator;

import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.ir.ImageField;
import org.cruller.runtime.driver.ImageSurface;

/**
 * Fills in the dispatch, and leaves alone what is as the last launch had it. Until the JIT compiler is done, each access
 * to native memory costs dozens of calls; and what is not written stays in the helpers' caches.
 */
final class DispatchWriter {
    private final Dispatch dispatch;
    private final long[] hostAddresses = new long[KernelInfo.MAX_SURFACES];
    private final long[] sizes = new long[KernelInfo.MAX_SURFACES];
    private final long[] gpuAddresses = new long[KernelInfo.MAX_SURFACES];
    private final boolean[] isImage = new boolean[KernelInfo.MAX_SURFACES];
    private Size3 firstGroup = Size3.ZERO;
    private Size3 groupCount = Size3.ZERO;
    private int localBytes;
    private boolean hasResident;

    /** Takes a new dispatch, which is all zeros. */
    DispatchWriter(Dispatch dispatch) {
        this.dispatch = dispatch;
    }

    void setGroups(Size3 first, Size3 count) {
        if (!first.equals(firstGroup) || !count.equals(groupCount)) {
            firstGroup = first;
            groupCount = count;
            dispatch.setGroups(first, count);
        }
    }

    void setLocalBytes(int bytes) {
        if (bytes != localBytes) {
            localBytes = bytes;
            dispatch.setLocalBytes(bytes);
        }
    }

    void setBuffer(int bti, long hostAddress, long size, long gpuAddress) {
        setRange(bti, hostAddress, size, gpuAddress);
        // A kernel that expects an image and gets none must not see the shape of an earlier one.
        if (isImage[bti]) {
            isImage[bti] = false;
            for (ImageField field : ImageField.values()) {
                dispatch.setImageField(bti, field, 0);
            }
        }
    }

    void setImage(int bti, long hostAddress, long size, long gpuAddress, ImageSurface image) {
        setRange(bti, hostAddress, size, gpuAddress);
        isImage[bti] = true;
        dispatch.setImageField(bti, ImageField.WIDTH, image.width());
        dispatch.setImageField(bti, ImageField.HEIGHT, image.height());
        dispatch.setImageField(bti, ImageField.DEPTH, image.depth());
        dispatch.setImageField(bti, ImageField.ROW_PITCH, image.rowPitch());
        dispatch.setImageField(bti, ImageField.SLICE_ROWS, image.sliceRows());
        dispatch.setImageField(bti, ImageField.CHANNEL_ORDER, image.channelOrder());
        dispatch.setImageField(bti, ImageField.CHANNEL_TYPE, image.channelType());
        int tiling =
                switch (image.tiling()) {
                    case LINEAR -> 0;
                    case X -> 1;
                    case Y -> 2;
                };
        dispatch.setImageField(bti, ImageField.TILING, tiling);
        dispatch.setImageField(bti, ImageField.IS_LARGE, size >>> Integer.SIZE == 0 ? 0 : 1);
    }

    long size(int bti) {
        return sizes[bti];
    }

    long gpuAddress(int bti) {
        return gpuAddresses[bti];
    }

    void clearResident() {
        if (hasResident) {
            hasResident = false;
            dispatch.clearResident();
        }
    }

    void addResident(long hostAddress, long size, long gpuAddress) {
        hasResident = true;
        dispatch.addResident(hostAddress, size, gpuAddress);
    }

    private void setRange(int bti, long hostAddress, long size, long gpuAddress) {
        if (hostAddresses[bti] != hostAddress || sizes[bti] != size || gpuAddresses[bti] != gpuAddress) {
            hostAddresses[bti] = hostAddress;
            sizes[bti] = size;
            gpuAddresses[bti] = gpuAddress;
            dispatch.setSurface(bti, hostAddress, size, gpuAddress);
        }
    }
}
