package org.cruller.remote.client;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.exec.Finding;
import org.cruller.remote.protocol.Frames;
import org.cruller.remote.protocol.Reply;
import org.cruller.runtime.driver.DriverException;
import org.jspecify.annotations.Nullable;

/** A request's answer, which whichever thread is receiving fills in. */
final class Pending {
    final List<Finding> findings = new ArrayList<>(0);

    private final MemorySegment destination;
    private volatile @Nullable Reply reply;

    Pending() {
        this(MemorySegment.NULL);
    }

    /** For a read. The destination may belong to a confined arena, whose thread waits until it is filled. */
    Pending(MemorySegment destination) {
        this.destination = destination.isNative()
                ? MemorySegment.ofAddress(destination.address()).reinterpret(destination.byteSize())
                : destination;
    }

    boolean isAnswered() {
        return reply != null;
    }

    void answer(Reply answer) {
        if (answer instanceof Reply.Data data) {
            Frames.untrim(data.bytes(), destination);
        }
        reply = answer;
    }

    /** The answer, or the failure that came in its place. */
    <R extends Reply> R get(Class<R> expected) {
        Reply answer = reply;
        if (answer instanceof Reply.Failed failed) {
            throw new DriverException(failed.reason(), failed.message());
        }
        if (!expected.isInstance(answer)) {
            throw new DriverException(
                    DriverException.Reason.DEVICE_LOST, "the server gave an answer of the wrong type");
        }
        return expected.cast(answer);
    }
}
