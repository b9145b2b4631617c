package org.cruller.icd;

import java.util.Map;
import org.cruller.runtime.Device;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.OpenClException;
import org.jspecify.annotations.Nullable;

/** The one platform of a process, and its one device. */
final class Platform {
    static final String NAME = "Cruller";
    static final String PROFILE = "FULL_PROFILE";
    static final String OPENCL_VERSION = "3.0";
    static final String ICD_EXTENSION = "cl_khr_icd";

    private final Library library;
    private final Map<String, String> environment;
    private final Handles handles;
    private final long handle;
    private volatile @Nullable Device device;
    private volatile @Nullable CallChecks checks;
    private @Nullable Instruments instruments;
    private long deviceHandle;

    Platform(Library library, Map<String, String> environment) {
        this.library = library;
        this.environment = environment;
        this.handles = new Handles(library);
        this.handle = handles.addPermanent(this);
    }

    /** Cruller's own version. */
    static String release() {
        return String.valueOf(Platform.class.getPackage().getImplementationVersion());
    }

    /** The version of the device, in the form that OpenCL fixes. */
    static String versionText() {
        return "OpenCL " + OPENCL_VERSION + " " + NAME + " " + release();
    }

    Library library() {
        return library;
    }

    Handles handles() {
        return handles;
    }

    long handle() {
        return handle;
    }

    synchronized Device device() {
        Device open = device;
        if (open != null) {
            return open;
        }
        Preload.begin();
        return adopt(Device.open(environment));
    }

    synchronized void openWithInstruments(Map<String, String> variables) {
        if (device != null) {
            throw new OpenClException(
                    ErrorCode.INVALID_OPERATION, "It must be called once, before any OpenCL call that uses the device");
        }
        Instruments opened = new Instruments(variables, library);
        if (adopt(opened.device()).hasChecks()) {
            opened.holdBackFailure();
        }
        instruments = opened;
    }

    synchronized Instruments instruments() {
        if (instruments == null) {
            throw new OpenClException(ErrorCode.INVALID_OPERATION, "cruller_start must be called first");
        }
        return instruments;
    }

    private Device adopt(Device open) {
        open.setOutput(library.stdout());
        if (open.hasChecks()) {
            checks = CallChecks.install(open, handles, library);
        }
        deviceHandle = handles.addPermanent(open);
        device = open;
        return open;
    }

    /** The device, if it is open and a listener follows the program's calls. */
    @Nullable
    Device observedDevice() {
        Device open = device;
        return open != null && open.observesCalls() ? open : null;
    }

    synchronized long deviceHandle() {
        device();
        return deviceHandle;
    }

    /** Null until the device is open, and if checks are off. */
    @Nullable
    CallChecks checks() {
        return checks;
    }

    /** The host is exiting. Nothing is torn down, since its later exit handlers may still release objects. */
    void notifyExit() {
        Device open = device;
        if (open != null) {
            open.notifyExit();
        }
    }
}
