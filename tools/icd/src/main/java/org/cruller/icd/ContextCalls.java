package org.cruller.icd;

import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.words;

import org.cruller.runtime.Context;
import org.cruller.runtime.ErrorCode;

/** The entry points of {@code cl_context}. */
final class ContextCalls {
    private ContextCalls() {}

    static void create(Call call) {
        long[] properties = properties(call);
        if (!call.devices()) {
            throw Call.invalidValue("A context needs a device");
        }
        create(call, properties);
    }

    static void createFromType(Call call) {
        long[] properties = properties(call);
        DeviceCalls.checkType(call.word());
        create(call, properties);
    }

    static void getInfo(Call call) {
        Context context = call.context();
        int query = call.integer();
        call.giveInfo(
                switch (query) {
                    case Cl.CONTEXT_REFERENCE_COUNT -> integers(context.referenceCount());
                    case Cl.CONTEXT_NUM_DEVICES -> integers(1);
                    case Cl.CONTEXT_DEVICES -> words(call.callee().deviceHandle());
                    case Cl.CONTEXT_PROPERTIES -> words(Handles.propertiesOf(context));
                    default -> throw Info.unknown(query);
                });
    }

    static void setDestructorCallback(Call call) {
        Context context = call.context();
        call.callback().callOnDestroy(context);
    }

    private static long[] properties(Call call) {
        long[] properties = PropertyList.read(
                call.word(), ErrorCode.INVALID_PROPERTY, Cl.CONTEXT_PLATFORM, Cl.CONTEXT_INTEROP_USER_SYNC);
        long platform = PropertyList.value(
                properties, Cl.CONTEXT_PLATFORM, call.callee().handle());
        call.find(platform, Platform.class, ErrorCode.INVALID_PLATFORM);
        return properties;
    }

    private static void create(Call call, long[] properties) {
        Callback onError = call.optionalCallback();
        call.giveObject(call.callee().device().createContext(onError == null ? null : onError::call), properties);
    }
}
