package org.cruller.icd;

import java.lang.invoke.MethodHandles;
import java.util.Map;
import org.cruller.backend.exec.NativeEntry;
import org.cruller.runtime.Device;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.OpenClException;

/** The one way in from the C library, and the guard that lets no exception back out to it. */
final class Bridge {
    private static final int SUCCESS = 0;

    private final EntryPoint[] entryPoints = EntryPoint.values();
    private final Platform platform;
    private final boolean logsErrors;

    private Bridge(Platform platform, boolean logsErrors) {
        this.platform = platform;
        this.logsErrors = logsErrors;
    }

    /** Called by the C library with its {@code struct library}. */
    static Object open(long library) {
        Map<String, String> environment = System.getenv();
        Platform platform = new Platform(Library.at(library), environment);
        return new Bridge(platform, "1".equals(environment.get("CRULLER_LOG_ERRORS")));
    }

    /** Called by the C library once it has made many calls. */
    long link() throws ReflectiveOperationException {
        return NativeEntry.link(MethodHandles.lookup(), this);
    }

    int enter(int number, long frame) {
        EntryPoint entryPoint = entryPoints[number];
        Device observed = platform.observedDevice();
        if (observed == null) {
            return guarded(entryPoint, frame);
        }
        long start = System.nanoTime();
        int status = guarded(entryPoint, frame);
        observed.notifyCall(entryPoint.name(), start, status);
        return status;
    }

    private int guarded(EntryPoint entryPoint, long frame) {
        try {
            Router.route(entryPoint, new Call(platform, frame));
            return SUCCESS;
        } catch (Throwable thrown) {
            try {
                return report(entryPoint, thrown).value();
            } catch (Throwable noRoomToReport) {
                return ErrorCode.OUT_OF_HOST_MEMORY.value();
            }
        }
    }

    private ErrorCode report(EntryPoint entryPoint, Throwable thrown) {
        if (thrown instanceof OpenClException refusal) {
            CallChecks checks = platform.checks();
            boolean isFinding = checks != null && checks.failed(entryPoint, refusal);
            if (!isFinding && (logsErrors || isUnexplained(refusal.code()) || isOurOwn(entryPoint))) {
                System.err.println("cruller: " + entryPoint + ": " + refusal.getMessage());
            }
            return refusal.code();
        }
        System.err.print("cruller: " + entryPoint + " failed: ");
        thrown.printStackTrace(System.err);
        return thrown instanceof OutOfMemoryError ? ErrorCode.OUT_OF_HOST_MEMORY : ErrorCode.OUT_OF_RESOURCES;
    }

    private static boolean isOurOwn(EntryPoint entryPoint) {
        return entryPoint.name().startsWith("cruller_");
    }

    /** Whether the code alone would leave the user with no idea of the cause. */
    private static boolean isUnexplained(ErrorCode code) {
        return code == ErrorCode.OUT_OF_RESOURCES
                || code == ErrorCode.DEVICE_NOT_AVAILABLE
                || code == ErrorCode.COMPILER_NOT_AVAILABLE;
    }
}
