package org.cruller.runtime.driver;

import org.cruller.backend.abi.KernelInfo;

/** A kernel as a launch carries it. */
public interface DeviceKernel {
    KernelInfo info();

    /** The buffer that holds the kernel's image, from offset 0. */
    DriverBuffer code();
}
