package org.cruller.runtime.driver;

/**
 * What a driver knows of its device.
 *
 * @param computeUnits how many work-groups run at once
 * @param timerNanos the resolution of the device's clock
 */
public record DeviceInfo(
        String name,
        String vendor,
        int vendorId,
        int computeUnits,
        int clockMegahertz,
        long memoryBytes,
        long maxAllocationBytes,
        int maxImageSide,
        int timerNanos) {}
