package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.KernelParameter.Kind;
import org.cruller.backend.abi.Payload;
import org.jspecify.annotations.Nullable;

/** Runs the requests for one block on this thread, each as a command that the program never sees. */
final class BlockLauncher {
    private static final Event[] NO_EVENTS = {};

    private final CommandQueue queue;
    private final KernelCode code;
    private final String buildOptions;
    private final Reach reach;
    private final boolean profiling;
    private final KernelArguments arguments;
    private @Nullable WorkGroups groups;

    BlockLauncher(CommandQueue queue, KernelCode code, String buildOptions, Reach reach, RequestBuffer requests) {
        this.queue = queue;
        this.code = code;
        this.buildOptions = buildOptions;
        this.reach = reach;
        profiling = requests.isProfiling();
        arguments = new KernelArguments(queue.context(), code.info());
        if (code.followsStoredPointers()) {
            arguments.setReachable(reach.buffers());
        }
        if (enqueues()) {
            arguments.setRequests(requests);
        }
    }

    boolean enqueues() {
        return code.info().enqueues();
    }

    /** Gives how long the device ran it, if it was timed. Throws if it fails. */
    long run(EnqueueRequest request) {
        Device device = queue.context().device();
        setArguments(request);
        NdRange range = request.range();
        if (groups == null || !groups.isFor(range)) {
            groups = WorkGroups.of(
                    range,
                    code.info(),
                    device.info().computeUnits(),
                    device.limits().maxGroupSize());
        }
        boolean timed =
                (profiling && request.event() >= 0) || device.listeners().observeLaunches();
        Command last = null;
        List<EnqueueData.Launch> pieces = Launches.prepare(device, code, buildOptions, arguments, groups, timed);
        Command[] commands = new Command[pieces.size()];
        for (int i = 0; i < commands.length; i++) {
            queue.hold();
            last = new Command(queue, CommandType.NDRANGE_KERNEL, pieces.get(i), NO_EVENTS, 0, last);
            commands[i] = last;
        }
        for (Command piece : commands) {
            piece.start();
            piece.finish();
            piece.end();
        }
        OpenClException failure = last == null ? null : last.failure();
        if (failure != null) {
            throw failure;
        }
        return last == null ? 0 : last.ranNanos();
    }

    private void setArguments(EnqueueRequest request) {
        KernelInfo info = code.info();
        MemorySegment literal = request.literal(info);
        arguments.setValue(0, literal);
        for (int i = 1; i < info.parameters().size(); i++) {
            KernelParameter parameter = info.parameters().get(i);
            if (parameter.kind() == Kind.LOCAL) {
                arguments.setLocal(i, request.localBytes(i - 1));
            } else if (parameter.bti() != KernelInfo.NO_BTI) {
                long address = literal.get(JAVA_LONG_UNALIGNED, parameter.offset() - Payload.ARGUMENTS_OFFSET);
                Memory memory = parameter.kind() == Kind.IMAGE ? reach.image(address) : reach.pointee(address);
                arguments.setInside(i, memory, memory == null ? 0 : address - Reach.address(memory));
            }
        }
    }
}
