package org.cruller.emulator;

import org.cruller.backend.exec.NativeKernel;

/** How long a group took in recent kernels' last launches. It holds on to no kernel, and a clash only costs time. */
final class KernelHistory {
    private static final int SLOTS = 256;

    private final int[] identities = new int[SLOTS];
    private final float[] groupNanos = new float[SLOTS];

    /** Infinite for a kernel that is not known. */
    float groupNanos(NativeKernel kernel) {
        int identity = kernel.hashCode() & Integer.MAX_VALUE;
        return identities[identity % SLOTS] == identity ? groupNanos[identity % SLOTS] : Float.POSITIVE_INFINITY;
    }

    void record(NativeKernel kernel, float nanos) {
        int identity = kernel.hashCode() & Integer.MAX_VALUE;
        identities[identity % SLOTS] = identity;
        groupNanos[identity % SLOTS] = nanos;
    }
}
