package org.cruller.icd;

import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.text;
import static org.cruller.icd.Info.words;

import java.util.List;

/** The entry points of {@code cl_platform_id}. */
final class PlatformCalls {
    private PlatformCalls() {}

    static void getIds(Call call) {
        call.callee().expectUse();
        giveOnly(call, call.callee().handle());
    }

    /** Reads the last three arguments of a call that lists platforms or devices, and answers with one handle. */
    static void giveOnly(Call call, long handle) {
        int room = call.integer();
        long handles = call.word();
        long count = call.word();
        if (handles == 0 ? count == 0 : room == 0) {
            throw Call.invalidValue("There is no room for the answer");
        }
        Host.offerWord(handles, handle);
        Host.offerInteger(count, 1);
    }

    static void getInfo(Call call) {
        call.platformOrDefault();
        int query = call.integer();
        call.giveInfo(
                switch (query) {
                    case Cl.PLATFORM_PROFILE -> text(Platform.PROFILE);
                    case Cl.PLATFORM_VERSION -> text(Platform.versionText());
                    case Cl.PLATFORM_NUMERIC_VERSION -> integers(Info.version(Platform.OPENCL_VERSION));
                    case Cl.PLATFORM_NAME, Cl.PLATFORM_VENDOR -> text(Platform.NAME);
                    case Cl.PLATFORM_EXTENSIONS -> text(Platform.ICD_EXTENSION);
                    case Cl.PLATFORM_EXTENSIONS_WITH_VERSION ->
                        Info.namedVersions(List.of(Platform.ICD_EXTENSION), List.of("1.0"));
                    case Cl.PLATFORM_HOST_TIMER_RESOLUTION -> words(1);
                    case Cl.PLATFORM_ICD_SUFFIX_KHR -> text("CRULLER");
                    default -> throw Info.unknown(query);
                });
    }

    static void getExtensionFunctionForPlatform(Call call) {
        call.platform();
        getExtensionFunction(call);
    }

    static void getExtensionFunction(Call call) {
        EntryPoint entryPoint =
                switch (Host.text(call.pointer("The name"))) {
                    case "clIcdGetPlatformIDsKHR" -> EntryPoint.clGetPlatformIDs;
                    case "clGetKernelSubGroupInfoKHR" -> EntryPoint.clGetKernelSubGroupInfoKHR;
                    default -> null;
                };
        if (entryPoint != null) {
            call.givePointer(call.callee().library().function(entryPoint));
        }
    }
}
