package org.cruller.emulator.watch;

import static org.cruller.intel.gen9.GpuAddress.hex;

import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.drm.DrmFilter;
import org.cruller.intel.drm.Errno;
import org.cruller.intel.drm.Ioctl;

/** Tells of each call on a node as it returns. */
public final class WatchedDrm extends DrmFilter {
    private final Consumer<Call> watcher;
    private final Wording wording;
    private final Structures structures;

    public WatchedDrm(Drm node, Consumer<Call> watcher, boolean isRepeatable) {
        super(node);
        this.watcher = watcher;
        wording = new Wording(isRepeatable);
        structures = new Structures(wording);
    }

    @Override
    public int ioctl(int request, MemorySegment argument) {
        Ioctl ioctl = Ioctl.of(request);
        boolean isReadable = ioctl != null && argument.byteSize() >= ioctl.bytes();
        Map<String, String> given = ioctl != null && isReadable ? structures.members(ioctl, argument) : Map.of();
        long start = System.nanoTime();
        int result = super.ioctl(request, argument);
        long end = System.nanoTime();
        Map<String, String> answers = new LinkedHashMap<>();
        if (ioctl != null && isReadable && result == 0) {
            answers.putAll(structures.members(ioctl, argument));
            answers.entrySet().removeAll(given.entrySet());
            answers.putAll(structures.pointedTo(ioctl, argument));
        }
        String name = ioctl != null ? ioctl.name() : "ioctl " + hex(Integer.toUnsignedLong(request));
        tell(name, given, result, answers.isEmpty() ? "0" : "0 {" + Call.join(answers) + "}", start, end);
        return result;
    }

    @Override
    public long mmap(long offset, long length) {
        long start = System.nanoTime();
        long address = super.mmap(offset, length);
        tell("mmap", range("offset", hex(offset), length), address, wording.address(address), start, System.nanoTime());
        return address;
    }

    @Override
    public int munmap(long address, long length) {
        long start = System.nanoTime();
        int result = super.munmap(address, length);
        tell("munmap", range("address", wording.address(address), length), result, "0", start, System.nanoTime());
        return result;
    }

    private Map<String, String> range(String name, String start, long length) {
        Map<String, String> arguments = new LinkedHashMap<>(Map.of(name, start));
        arguments.put("length", wording.number(length));
        return arguments;
    }

    private void tell(String name, Map<String, String> arguments, long result, String success, long start, long end) {
        String shown = result < 0 ? "-" + Errno.name((int) -result) : success;
        watcher.accept(new Call(name, "", arguments, shown, result < 0, start, end));
    }
}
