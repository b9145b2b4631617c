package org.cruller.i915;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.cruller.intel.drm.Errno.EBADF;
import static org.cruller.intel.drm.Errno.EFAULT;
import static org.cruller.intel.drm.Errno.EINVAL;
import static org.cruller.intel.drm.Errno.EIO;
import static org.cruller.intel.drm.Errno.ENODEV;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.cruller.backend.exec.NativeEntry;
import org.cruller.emulator.EmulatorProvider;
import org.cruller.emulator.TestBench;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.drm.Gem;
import org.cruller.intel.drm.Ioctl;
import org.cruller.perf.FromEnvironment;
import org.cruller.runtime.driver.DriverException;

/**
 * Serves the system calls that {@code render-node.c} forwards. A call's frame holds two results, the node's number,
 * and then the arguments. Its status is 0 or a negated errno.
 */
final class NodeBridge {
    private static final int OPEN = 0;
    private static final int CLOSE = 1;
    private static final int IOCTL = 2;
    private static final int MAP = 3;
    private static final int UNMAP = 4;

    /** The results name the pages that a call has mapped. */
    private static final int MAPPED_ADDRESS = 0;

    private static final int MAPPED_BYTES = 1;
    private static final int NODE = 2;
    private static final int FIRST = 3;
    private static final int SECOND = 4;

    /** Its descriptor holds a reference, and so does each mapping, which may outlast that. */
    private record Node(Drm drm, AtomicInteger references) {}

    private final Map<Long, Node> nodes = new ConcurrentHashMap<>();

    private NodeBridge() {}

    /** Called by the C library. */
    static Object open(long unused) {
        return new NodeBridge();
    }

    /** Called by the C library once it has made many calls. */
    long link() throws ReflectiveOperationException {
        return NativeEntry.link(MethodHandles.lookup(), this);
    }

    int enter(int call, long frame) {
        try {
            return serve(call, MemorySegment.ofAddress(frame).reinterpret((SECOND + 1L) * Long.BYTES));
        } catch (DriverException e) {
            System.err.println("cruller: " + e.getMessage());
            return -ENODEV;
        } catch (Throwable thrown) {
            System.err.print("cruller: the render node failed: ");
            thrown.printStackTrace(System.err);
            return -EIO;
        }
    }

    private int serve(int call, MemorySegment frame) {
        long number = frame.getAtIndex(JAVA_LONG, NODE);
        if (call == OPEN) {
            nodes.put(number, new Node(openNode(System.getenv()), new AtomicInteger(1)));
            return 0;
        }
        Node node = nodes.get(number);
        if (node == null) {
            return -EBADF;
        }
        int status = serve(call, node.drm, frame);
        if (frame.getAtIndex(JAVA_LONG, MAPPED_ADDRESS) != 0) {
            node.references.incrementAndGet();
        } else if (status == 0 && (call == CLOSE || call == UNMAP) && node.references.decrementAndGet() == 0) {
            nodes.remove(number);
        }
        return status;
    }

    private static int serve(int call, Drm node, MemorySegment frame) {
        long first = frame.getAtIndex(JAVA_LONG, FIRST);
        long second = frame.getAtIndex(JAVA_LONG, SECOND);
        return switch (call) {
            case IOCTL -> ioctl(node, (int) first, second, frame);
            case MAP -> mapped(frame, node.mmap(first, second), second);
            case UNMAP -> node.munmap(first, second);
            case CLOSE -> {
                node.close();
                yield 0;
            }
            default -> -EINVAL;
        };
    }

    private static Drm openNode(Map<String, String> environment) {
        TestBench bench = TestBench.fromEnvironment(environment);
        // A driver that polls for its batch would keep a core from running it.
        bench.settleBatches();
        String path = environment.getOrDefault(FromEnvironment.TRACE, "");
        if (!path.isEmpty()) {
            NodeTrace.start(bench, path);
        }
        return EmulatorProvider.openNode(bench);
    }

    /** Like the kernel, takes the structure's size from the request, and reads the members that it lacks as 0. */
    private static int ioctl(Drm node, int request, long argument, MemorySegment frame) {
        Ioctl known = Ioctl.of(request);
        int bytes = Ioctl.declaredBytes(request);
        if (argument == 0 && bytes > 0) {
            return -EFAULT;
        }
        MemorySegment given = MemorySegment.ofAddress(argument).reinterpret(bytes);
        if (known != null && known != Ioctl.GEM_MMAP && bytes >= known.bytes()) {
            return node.ioctl(request, given);
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment whole = arena.allocate(Math.max(bytes, known == null ? 0 : known.bytes()), Long.BYTES);
            int status = node.ioctl(request, whole.copyFrom(given));
            if (status == 0) {
                given.copyFrom(whole.asSlice(0, bytes));
            }
            return status == 0 && known == Ioctl.GEM_MMAP
                    ? mapped(frame, Gem.Mmap.ADDR_PTR.get(whole), Gem.Mmap.SIZE.get(whole))
                    : status;
        }
    }

    private static int mapped(MemorySegment frame, long addressOrError, long bytes) {
        if (addressOrError < 0) {
            return (int) addressOrError;
        }
        frame.setAtIndex(JAVA_LONG, MAPPED_ADDRESS, addressOrError);
        frame.setAtIndex(JAVA_LONG, MAPPED_BYTES, bytes);
        return 0;
    }
}
