package org.cruller.icd;

import org.cruller.runtime.OpenClException;

/** The entry points of {@code cl_platform_id}. The C library answers those that succeed, so these only say what is wrong. */
final class PlatformCalls {
    private PlatformCalls() {}

    static OpenClException wrongIdsCall() {
        return Call.invalidValue("There is no room for the answer");
    }

    static OpenClException wrongInfoCall(Call call) {
        call.platformOrDefault();
        return Call.invalidValue("There is no query 0x" + Integer.toHexString(call.integer())
                + " for a platform, or no room for its answer");
    }
}
