package org.cruller.runtime;

import org.cruller.backend.profiling.ProfiledKernel;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.Gpgpu;

/** The profiling buffer of one launch of a kernel with probes. */
record LaunchProfile(ProfiledKernel kernel, DriverBuffer buffer) implements AutoCloseable {
    static LaunchProfile allocate(Device device, ProfiledKernel kernel) {
        return new LaunchProfile(
                kernel, device.driver().alloc("profiling", kernel.layout().bytes()));
    }

    void bind(Gpgpu gpgpu) {
        buffer.map().fill((byte) 0);
        gpgpu.bindBuffer(kernel.layout().bti(), buffer, 0, buffer.size());
    }

    @Override
    public void close() {
        buffer.close();
    }
}
