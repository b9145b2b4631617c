package org.cruller.emulator;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cruller.intel.drm.Drm.PAGE_BYTES;
import static org.mockito.Mockito.spy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.cruller.intel.drm.Device;
import org.cruller.intel.drm.Exec;
import org.cruller.intel.drm.Gem;
import org.cruller.intel.drm.Ioctl;
import org.cruller.intel.gen9.Command;

/** A process that makes the system calls itself. */
final class Client implements AutoCloseable {
    static final long BATCH_ADDRESS = 0x10000;

    final Findings findings = spy(new Findings());
    final EmulatedNode node = new EmulatedNode(new JavaKernels(), 2, findings);
    final int batchHandle = create(PAGE_BYTES);
    final MemorySegment batch = map(batchHandle, PAGE_BYTES);
    final MemorySegment entries = Arena.ofAuto().allocate(4 * Exec.Entry.BYTES, 8);
    final MemorySegment execbuffer = argument(Ioctl.GEM_EXECBUFFER2);

    /** Starts with a submission that lists only the batch. */
    Client() {
        Exec.Buffer.BUFFERS_PTR.set(execbuffer, entries.address());
        Exec.Buffer.FLAGS.set(execbuffer, Exec.Buffer.BATCH_FIRST);
        list(batchHandle, BATCH_ADDRESS, Exec.Entry.PINNED);
        write(Command.MI_BATCH_BUFFER_END.header());
    }

    static MemorySegment argument(Ioctl ioctl) {
        return Arena.ofAuto().allocate(ioctl.bytes(), 8);
    }

    /** Returns the error number. */
    int call(Ioctl ioctl, MemorySegment argument) {
        return -node.ioctl(ioctl.request(), argument);
    }

    /** Makes a request whose structure starts with a handle or an id. */
    int call(Ioctl ioctl, int handle) {
        MemorySegment argument = argument(ioctl);
        argument.set(JAVA_INT, 0, handle);
        return call(ioctl, argument);
    }

    int create(long size) {
        MemorySegment create = argument(Ioctl.GEM_CREATE);
        Gem.Create.SIZE.set(create, size);
        assertThat(call(Ioctl.GEM_CREATE, create)).isZero();
        return Gem.Create.HANDLE.get(create);
    }

    int createContext() {
        MemorySegment create = argument(Ioctl.GEM_CONTEXT_CREATE);
        assertThat(call(Ioctl.GEM_CONTEXT_CREATE, create)).isZero();
        return Device.Context.CTX_ID.get(create);
    }

    MemorySegment map(int handle, long size) {
        MemorySegment request = argument(Ioctl.GEM_MMAP_OFFSET);
        Gem.MmapOffset.HANDLE.set(request, handle);
        Gem.MmapOffset.FLAGS.set(request, Gem.MmapOffset.WB);
        assertThat(call(Ioctl.GEM_MMAP_OFFSET, request)).isZero();
        return MemorySegment.ofAddress(node.mmap(Gem.MmapOffset.OFFSET.get(request), size))
                .reinterpret(size);
    }

    /** Adds an object to the submission, and returns its entry. */
    MemorySegment list(int handle, long offset, int flags) {
        int index = Exec.Buffer.BUFFER_COUNT.get(execbuffer);
        Exec.Buffer.BUFFER_COUNT.set(execbuffer, index + 1);
        MemorySegment entry = entries.asSlice((long) index * Exec.Entry.BYTES, Exec.Entry.BYTES);
        Exec.Entry.HANDLE.set(entry, handle);
        Exec.Entry.OFFSET.set(entry, offset);
        Exec.Entry.FLAGS.set(entry, flags);
        return entry;
    }

    void write(int... dwords) {
        batch.copyFrom(MemorySegment.ofArray(dwords));
    }

    /** Submits and waits. Returns the submission's error number. */
    int run() {
        int errno = call(Ioctl.GEM_EXECBUFFER2, execbuffer);
        MemorySegment wait = argument(Ioctl.GEM_WAIT);
        Gem.Wait.BO_HANDLE.set(wait, batchHandle);
        Gem.Wait.TIMEOUT_NS.set(wait, -1);
        assertThat(call(Ioctl.GEM_WAIT, wait)).isZero();
        return errno;
    }

    long freeBytes() {
        MemorySegment aperture = argument(Ioctl.GEM_GET_APERTURE);
        assertThat(call(Ioctl.GEM_GET_APERTURE, aperture)).isZero();
        return Device.GetAperture.APER_AVAILABLE_SIZE.get(aperture);
    }

    @Override
    public void close() {
        node.close();
    }
}
