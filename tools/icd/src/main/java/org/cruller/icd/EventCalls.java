package org.cruller.icd;

import static org.cruller.icd.Info.handle;
import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.words;

import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Event;
import org.cruller.runtime.ProfilingTimes;
import org.cruller.runtime.UserEvent;

/** The entry points of {@code cl_event}. */
final class EventCalls {
    private EventCalls() {}

    static void setUserStatus(Call call) {
        call.find(call.word(), UserEvent.class, ErrorCode.INVALID_EVENT).setStatus(call.integer());
    }

    static void setCallback(Call call) {
        Event event = call.event();
        int trigger = call.integer();
        Callback callback = call.callback();
        event.onStatus(trigger, status -> callback.call(Handles.of(event), status));
    }

    static void getInfo(Call call) {
        Event event = call.event();
        int query = call.integer();
        call.giveInfo(
                switch (query) {
                    case Cl.EVENT_COMMAND_QUEUE -> handle(event.queue());
                    case Cl.EVENT_COMMAND_TYPE -> integers(event.type().value());
                    case Cl.EVENT_REFERENCE_COUNT -> integers(event.referenceCount());
                    case Cl.EVENT_COMMAND_EXECUTION_STATUS -> integers(event.status());
                    case Cl.EVENT_CONTEXT -> handle(event.context());
                    default -> throw Info.unknown(query);
                });
    }

    static void getProfilingInfo(Call call) {
        ProfilingTimes times = call.event().profilingTimes();
        int query = call.integer();
        long time =
                switch (query) {
                    case Cl.PROFILING_COMMAND_QUEUED -> times.queued();
                    case Cl.PROFILING_COMMAND_SUBMIT -> times.submitted();
                    case Cl.PROFILING_COMMAND_START -> times.start();
                    case Cl.PROFILING_COMMAND_END -> times.end();
                    case Cl.PROFILING_COMMAND_COMPLETE -> times.complete();
                    default -> throw Info.unknown(query);
                };
        call.giveInfo(words(time));
    }
}
