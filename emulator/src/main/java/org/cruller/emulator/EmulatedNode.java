package org.cruller.emulator;

import static org.cruller.intel.drm.Errno.EBADF;
import static org.cruller.intel.drm.Errno.EFAULT;
import static org.cruller.intel.drm.Errno.EINVAL;
import static org.cruller.intel.drm.Errno.ENOTTY;
import static org.cruller.intel.drm.Errno.ETIME;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.exec.KernelLoader;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.drm.Gem;
import org.cruller.intel.drm.Ioctl;

/**
 * A Skylake's render node in software. Pointers inside the requests' structures must be null or valid: they are the
 * caller's own memory, and only the kernel could survive a wild one.
 */
public final class EmulatedNode implements Drm {
    public static final int MAX_THREADS = 1024;

    /** Guards the objects, the contexts and submission. Nothing waits or runs a batch while holding it. */
    private final Object lock = new Object();

    private final Engine engine;
    private final GemObjects objects;
    private final Contexts contexts = new Contexts();
    private final Execbuffer execbuffer;
    private final DeviceQueries queries;
    private boolean isClosed;

    /** Makes a node that runs a launch on up to {@code threads} threads, one of which is whoever waits for it. */
    public EmulatedNode(KernelLoader loader, int threads, DeviceListener listener) {
        this(loader, threads, listener, Supervisor.NONE);
    }

    public EmulatedNode(KernelLoader loader, int threads, DeviceListener listener, Supervisor supervisor) {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new IllegalArgumentException(threads + " threads are outside 1 to " + MAX_THREADS);
        }
        GpuClock clock = new GpuClock(supervisor);
        RequestQueue queue = new RequestQueue();
        HostPages pages = new HostPages();
        engine = new Engine(queue, loader, threads, clock, listener, supervisor);
        objects = new GemObjects(pages, queue);
        execbuffer = new Execbuffer(objects, contexts, queue);
        queries = new DeviceQueries(clock, pages);
    }

    @Override
    public int ioctl(int request, MemorySegment argument) {
        Ioctl ioctl = Ioctl.of(request);
        if (ioctl == null) {
            return Ioctl.isDrm(request) ? -EINVAL : -ENOTTY;
        }
        try {
            Refusal.unless(argument.byteSize() >= ioctl.bytes(), EFAULT);
            switch (ioctl) {
                case GEM_EXECBUFFER2 -> submit(argument);
                case GEM_WAIT -> waitForObject(argument);
                case GEM_SET_DOMAIN -> setDomain(argument);
                case GEM_PREAD, GEM_PWRITE -> copy(ioctl, argument);
                default -> answerAtOnce(ioctl, argument);
            }
            return 0;
        } catch (Refusal refusal) {
            return -refusal.errno;
        }
    }

    @Override
    public long mmap(long offset, long length) {
        synchronized (lock) {
            try {
                checkOpen();
                return objects.map(offset, length);
            } catch (Refusal refusal) {
                return -refusal.errno;
            }
        }
    }

    @Override
    public int munmap(long address, long length) {
        synchronized (lock) {
            return objects.unmap(address) ? 0 : -EINVAL;
        }
    }

    /** Finishes all batches and frees every object. Those that are mapped last until they are unmapped. */
    @Override
    public void close() {
        synchronized (lock) {
            isClosed = true;
        }
        engine.close();
        synchronized (lock) {
            objects.closeAll();
        }
    }

    private void submit(MemorySegment argument) {
        engine.awaitRoom();
        synchronized (lock) {
            checkOpen();
            execbuffer.submit(argument);
        }
        engine.submitted();
    }

    private void waitForObject(MemorySegment wait) {
        Refusal.unless(Gem.Wait.FLAGS.get(wait) == 0, EINVAL);
        long request = lastRequestOf(Gem.Wait.BO_HANDLE.get(wait));
        long timeout = Gem.Wait.TIMEOUT_NS.get(wait);
        if (timeout < 0) {
            engine.await(request);
            return;
        }
        long start = System.nanoTime();
        boolean isIdle = engine.await(request, timeout);
        Gem.Wait.TIMEOUT_NS.set(wait, Math.max(0, timeout - (System.nanoTime() - start)));
        Refusal.unless(isIdle, ETIME);
    }

    /** All memory is coherent, so a change of domain only waits. */
    private void setDomain(MemorySegment request) {
        int read = Gem.SetDomain.READ_DOMAINS.get(request);
        int write = Gem.SetDomain.WRITE_DOMAIN.get(request);
        Refusal.unless((read & ~Gem.SetDomain.HOST_DOMAINS) == 0 && (write == 0 || write == read), EINVAL);
        if (read != 0) {
            engine.await(lastRequestOf(Gem.SetDomain.HANDLE.get(request)));
        }
    }

    private void copy(Ioctl ioctl, MemorySegment request) {
        int handle = Gem.Copy.HANDLE.get(request);
        engine.await(lastRequestOf(handle));
        synchronized (lock) {
            objects.get(handle).copy(request, ioctl == Ioctl.GEM_PWRITE);
        }
    }

    private long lastRequestOf(int handle) {
        synchronized (lock) {
            checkOpen();
            return objects.get(handle).lastRequest;
        }
    }

    private void answerAtOnce(Ioctl ioctl, MemorySegment argument) {
        synchronized (lock) {
            checkOpen();
            switch (ioctl) {
                case VERSION -> queries.version(argument);
                case GETPARAM -> queries.parameter(argument);
                case GEM_GET_APERTURE -> queries.aperture(argument);
                case REG_READ -> queries.register(argument);
                case GEM_CREATE -> objects.create(argument);
                case GEM_USERPTR -> objects.userptr(argument);
                case GEM_CLOSE -> objects.close(argument);
                case GEM_MMAP_OFFSET -> objects.mmapOffset(argument);
                case GEM_MMAP -> objects.mmap(argument);
                case GEM_MADVISE -> objects.advise(argument);
                case GEM_SW_FINISH -> objects.get(Gem.SwFinish.HANDLE.get(argument));
                case GEM_CONTEXT_GETPARAM -> contexts.parameter(argument);
                case GEM_BUSY -> objects.busy(argument);
                case GEM_SET_TILING ->
                    objects.get(Gem.SetTiling.HANDLE.get(argument)).setTiling(argument);
                case GEM_GET_TILING ->
                    objects.get(Gem.GetTiling.HANDLE.get(argument)).getTiling(argument);
                case GEM_CONTEXT_CREATE -> contexts.create(argument);
                case GEM_CONTEXT_DESTROY -> contexts.destroy(argument);
                case GET_RESET_STATS -> contexts.resetStats(argument);
                case GEM_EXECBUFFER2, GEM_WAIT, GEM_SET_DOMAIN, GEM_PREAD, GEM_PWRITE ->
                    throw new AssertionError(ioctl + " may wait");
            }
        }
    }

    private void checkOpen() {
        Refusal.unless(!isClosed, EBADF);
    }
}
