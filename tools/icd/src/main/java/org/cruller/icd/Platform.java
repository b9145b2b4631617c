package org.cruller.icd;

import java.util.Map;
import org.cruller.runtime.Device;
import org.jspecify.annotations.Nullable;

/** The one platform of a process, and its one device, which opens when it is first asked for. */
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

    /** The version of a platform or a device, in the form that OpenCL fixes. */
    static String versionText() {
        return "OpenCL " + OPENCL_VERSION + " " + NAME + " " + release();
    }

    Library library() {
        return library;
    }

    Map<String, String> environment() {
        return environment;
    }

    Handles handles() {
        return handles;
    }

    long handle() {
        return handle;
    }

    synchronized Device device() {
        Device open = device;
        if (open == null) {
            open = Device.open(environment);
            open.setOutput(library.stdout());
            deviceHandle = handles.addPermanent(open);
            device = open;
        }
        return open;
    }

    synchronized long deviceHandle() {
        device();
        return deviceHandle;
    }

    /** The host is exiting. Nothing is torn down, since its later exit handlers may still release objects. */
    void notifyExit() {
        Device open = device;
        if (open != null) {
            open.notifyExit();
        }
    }
}
