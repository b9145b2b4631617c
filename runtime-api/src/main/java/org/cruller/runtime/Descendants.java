package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs all that an ND-range has enqueued from the device, and all that those enqueue. Each starts after its parent's
 * work-items and its wait list have ended, and completes after its own children. Children go before their parent's
 * siblings, so what waits in memory grows with the tree's depth and not with its size.
 */
final class Descendants {
    private static final class Node {
        final @Nullable Node parent;
        final @Nullable EnqueueRequest request;
        int blockers;
        /** Itself and its children. */
        int unfinished = 1;

        int status = Event.COMPLETE;
        long ranNanos;
        long endedAt;

        Node(@Nullable Node parent, @Nullable EnqueueRequest request) {
            this.parent = parent;
            this.request = request;
        }
    }

    private final CommandQueue queue;
    private final EnqueueData.Launch launch;
    private final ProgramScope scope;
    private final RequestBuffer requests;
    private final DeviceEvents events;
    private final Reach reach;
    private final @Nullable BlockLauncher[] launchers;
    private final Deque<Node> ready = new ArrayDeque<>();
    /** By the slot of the event that they wait for. */
    private final Map<Integer, List<Node>> waiting = new HashMap<>();

    private final Set<Integer> awaitedUserEvents = new LinkedHashSet<>();

    /** Readies the request buffer, so it precedes the flush of the launch's first piece. */
    Descendants(CommandQueue queue, EnqueueData.Launch launch, ProgramScope scope) {
        this.queue = queue;
        this.launch = launch;
        this.scope = scope;
        RequestBuffer bound = null;
        for (Resource used : launch.uses()) {
            bound = used instanceof RequestBuffer buffer ? buffer : bound;
        }
        requests = Objects.requireNonNull(bound);
        requests.reset();
        events = requests.events();
        reach = new Reach(launch.uses());
        launchers = new BlockLauncher[scope.blocks().size()];
    }

    /** Call it once the launch's last piece has ended. Throws unless all its descendants complete. */
    void run() {
        Node root = new Node(null, null);
        adoptRequests(root);
        end(root);
        while (root.unfinished > 0) {
            if (ready.isEmpty()) {
                releaseFromUserEvents();
            }
            run(ready.removeFirst());
        }
        String refusal = requests.refusal();
        if (refusal != null) {
            report("A device-side enqueue under kernel " + launch.kernelName() + " failed: " + refusal);
        }
        if (root.status != Event.COMPLETE) {
            throw new OpenClException(
                    ErrorCode.OUT_OF_RESOURCES,
                    "A child of kernel " + launch.kernelName() + " did not run, because a user event that it waited"
                            + " for was set to " + root.status);
        }
    }

    private void run(Node node) {
        EnqueueRequest request = node.request;
        if (request != null && !request.isMarker() && node.status == Event.COMPLETE) {
            BlockLauncher launcher = launcher(request.block());
            node.ranNanos = launcher.run(request);
            if (launcher.enqueues()) {
                adoptRequests(node);
                node.endedAt = node.ranNanos > 0 && node.unfinished > 1 ? now() : 0;
            }
        }
        end(node);
    }

    private BlockLauncher launcher(int block) {
        BlockLauncher launcher = launchers[block];
        if (launcher == null) {
            launcher = new BlockLauncher(queue, scope.block(block), launch.buildOptions(), reach, requests);
            launchers[block] = launcher;
        }
        return launcher;
    }

    private void adoptRequests(Node parent) {
        for (EnqueueRequest request : requests.drain(scope.blocks()).reversed()) {
            Node child = new Node(parent, request);
            parent.unfinished++;
            for (int i = 0; i < request.waitCount(); i++) {
                await(child, request.awaited(i));
            }
            if (child.blockers == 0) {
                ready.addFirst(child);
            }
        }
        events.collect(waiting.keySet());
    }

    private void await(Node node, int slot) {
        int status = events.status(slot);
        if (status <= Event.COMPLETE) {
            node.status = Math.min(node.status, status);
            return;
        }
        node.blockers++;
        waiting.computeIfAbsent(slot, _ -> new ArrayList<>()).add(node);
        if (status == Event.SUBMITTED) {
            awaitedUserEvents.add(slot);
        }
    }

    /** Notes that the node itself has ended, which may complete it and its ancestors. */
    private void end(Node ended) {
        for (Node node = ended; node != null && --node.unfinished == 0; node = node.parent) {
            if (node.parent != null) {
                node.parent.status = Math.min(node.parent.status, node.status);
            }
            int slot = node.request == null ? -1 : node.request.event();
            if (slot >= 0) {
                long total = node.ranNanos + (node.endedAt == 0 ? 0 : now() - node.endedAt);
                capture(events.end(slot, node.status, node.ranNanos, total), events.times(slot));
                release(slot);
            }
        }
    }

    private void capture(long address, MemorySegment times) {
        Memory target = reach.pointee(address);
        long offset = target == null ? -1 : address - Reach.address(target);
        if (target != null && offset >= 0 && offset <= target.size() - times.byteSize()) {
            target.storage().write(target.offset() + offset, times);
        } else if (address != 0) {
            report("The times that kernel " + launch.kernelName() + " captures would lie out of bounds");
        }
    }

    private void release(int slot) {
        List<Node> waiters = waiting.remove(slot);
        for (Node node : waiters == null ? List.<Node>of() : waiters) {
            node.status = Math.min(node.status, events.status(slot));
            if (--node.blockers == 0) {
                ready.addFirst(node);
            }
        }
    }

    private void releaseFromUserEvents() {
        for (Integer slot : List.copyOf(awaitedUserEvents)) {
            if (events.status(slot) <= Event.COMPLETE) {
                awaitedUserEvents.remove(slot);
                release(slot);
            }
        }
        if (ready.isEmpty()) {
            throw new OpenClException(
                    ErrorCode.OUT_OF_RESOURCES,
                    "The children of kernel " + launch.kernelName() + " can never run: they wait for "
                            + (awaitedUserEvents.isEmpty() ? "each other" : "a user event that no kernel has set"));
        }
    }

    private void report(String problem) {
        queue.context().reportError(new OpenClException(ErrorCode.OUT_OF_RESOURCES, problem));
    }

    private long now() {
        return queue.context().device().driver().timestamp();
    }
}
