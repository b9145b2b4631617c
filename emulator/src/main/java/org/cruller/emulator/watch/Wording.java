package org.cruller.emulator.watch;

import static org.cruller.intel.gen9.GpuAddress.hex;

import org.cruller.intel.drm.Drm;
import org.cruller.intel.gen9.GpuAddress;

/** Puts numbers into words. A repeatable log leaves out those that differ from run to run. */
record Wording(boolean isRepeatable) {
    /** Larger numbers are mostly flags and offsets. */
    private static final long MOST_IN_DECIMAL = 1L << 32;

    String number(long value) {
        return value > -MOST_IN_DECIMAL && value < MOST_IN_DECIMAL ? Long.toString(value) : hex(value);
    }

    /** The host's memory lies in the lower half, and so does a buffer that is pinned at its host address. */
    String address(long address) {
        long page = GpuAddress.of(address) & -Drm.PAGE_BYTES;
        boolean isHosts = address != 0 && GpuAddress.of(address) < GpuAddress.LIMIT / 2;
        // A buffer in the host's memory has the same place in its page for the GPU.
        return !isRepeatable ? hex(GpuAddress.of(address)) : isHosts ? "<host>" : hex(page);
    }

    String time(Object time) {
        return isRepeatable ? "<time>" : time.toString();
    }
}
