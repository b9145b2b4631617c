package org.cruller.icd;

import org.cruller.runtime.Device;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.OpenClException;

/** The entry points of {@code cl_device_id}. */
final class DeviceCalls {
    private static final long KNOWN_TYPES = 2L * Cl.DEVICE_TYPE_CUSTOM - 1;
    private static final long ALL_TYPES = 0xFFFFFFFFL;

    private DeviceCalls() {}

    static void getIds(Call call) {
        Platform platform = call.platformOrDefault();
        checkType(call.word());
        int room = call.integer();
        long devices = call.word();
        long count = call.word();
        if (devices == 0 ? count == 0 : room == 0) {
            throw Call.invalidValue("There is no room for the answer");
        }
        Host.offerWord(devices, platform.deviceHandle());
        Host.offerInteger(count, 1);
    }

    /** Throws unless our device is of one of these types. */
    static void checkType(long types) {
        if (types == 0 || ((types & ~KNOWN_TYPES) != 0 && (types & ALL_TYPES) != ALL_TYPES)) {
            throw new OpenClException(ErrorCode.INVALID_DEVICE_TYPE, "No device type is 0x" + Long.toHexString(types));
        }
        if ((types & (Cl.DEVICE_TYPE_GPU | Cl.DEVICE_TYPE_DEFAULT)) == 0) {
            throw new OpenClException(ErrorCode.DEVICE_NOT_FOUND, "Cruller's only device is a GPU");
        }
    }

    static void getInfo(Call call) {
        Device device = call.device();
        call.giveInfo(DeviceQueries.answer(call.callee(), device, call.integer()));
    }

    static void createSubDevices(Call call) {
        call.device();
        throw Call.invalidValue("The device cannot be partitioned");
    }

    static void getDeviceAndHostTimer(Call call) {
        Device device = call.device();
        long deviceTime = call.pointer("The place for the device's time");
        long hostTime = call.pointer("The place for the host's time");
        Host.setWord(deviceTime, 0, device.timestamp());
        Host.setWord(hostTime, 0, System.nanoTime());
    }

    static void getHostTimer(Call call) {
        call.device();
        Host.setWord(call.pointer("The place for the host's time"), 0, System.nanoTime());
    }
}
