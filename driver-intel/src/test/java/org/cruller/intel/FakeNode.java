package org.cruller.intel;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.intel.drm.Device;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.drm.Exec;
import org.cruller.intel.drm.Gem;
import org.cruller.intel.drm.Ioctl;
import org.cruller.intel.gen9.Command;
import org.cruller.intel.gen9.Fields.PipeControl;
import org.cruller.intel.gen9.GpuAddress;
import org.cruller.intel.gen9.Qword;
import org.cruller.intel.gen9.Registers;

/** A node that keeps memory and records batches. A wait performs only the last batch's final store. */
class FakeNode implements Drm {
    final Map<Integer, MemorySegment> objects = new HashMap<>();
    final Set<Long> mappings = new HashSet<>();
    int[] batch = {};
    List<Integer> listed = List.of();
    long ticks;
    int chipset = IntelDriver.SKYLAKE_GT2;
    boolean hangs;

    private MemorySegment batchObject = MemorySegment.NULL;
    private long batchObjectAddress;
    private int lastHandle;
    private boolean isBusy;

    @Override
    public int ioctl(int request, MemorySegment argument) {
        switch (Ioctl.of(request)) {
            case VERSION -> at(Device.Version.NAME.get(argument), 5).setString(0, "i915");
            case GETPARAM -> {
                int value = Device.GetParam.PARAM.get(argument) == Device.GetParam.CHIPSET_ID ? chipset : 12_000_000;
                at(Device.GetParam.VALUE.get(argument), 4).set(JAVA_INT, 0, value);
            }
            case GEM_GET_APERTURE -> Device.GetAperture.APER_SIZE.set(argument, 1L << 32);
            case REG_READ -> Device.RegRead.VAL.set(argument, ticks & Registers.TIMESTAMP_MASK);
            case GEM_CREATE ->
                Gem.Create.HANDLE.set(
                        argument, add(Arena.ofAuto().allocate(Gem.Create.SIZE.get(argument), PAGE_BYTES)));
            case GEM_USERPTR ->
                Gem.Userptr.HANDLE.set(
                        argument, add(at(Gem.Userptr.USER_PTR.get(argument), Gem.Userptr.USER_SIZE.get(argument))));
            case GEM_CLOSE -> objects.remove(Gem.Close.HANDLE.get(argument));
            case GEM_MMAP_OFFSET -> Gem.MmapOffset.OFFSET.set(argument, Gem.MmapOffset.HANDLE.get(argument));
            case GEM_EXECBUFFER2 -> record(argument);
            case GEM_BUSY -> Gem.Busy.BUSY.set(argument, isBusy ? 1 : 0);
            case GEM_WAIT -> finish();
            case GET_RESET_STATS -> Device.ResetStats.BATCH_ACTIVE.set(argument, hangs ? 1 : 0);
            default -> {}
        }
        return 0;
    }

    @Override
    public long mmap(long offset, long length) {
        long address = objects.get((int) offset).address();
        mappings.add(address);
        return address;
    }

    @Override
    public int munmap(long address, long length) {
        mappings.remove(address);
        return 0;
    }

    @Override
    public void close() {}

    private int add(MemorySegment memory) {
        objects.put(++lastHandle, memory);
        return lastHandle;
    }

    private void record(MemorySegment execbuffer) {
        long bytes = (long) Exec.Buffer.BUFFER_COUNT.get(execbuffer) * Exec.Entry.BYTES;
        MemorySegment entries = at(Exec.Buffer.BUFFERS_PTR.get(execbuffer), bytes);
        listed = new ArrayList<>();
        for (long entry = 0; entry < bytes; entry += Exec.Entry.BYTES) {
            listed.add(Exec.Entry.HANDLE.get(entries, entry));
            batchObjectAddress = GpuAddress.of(Exec.Entry.OFFSET.get(entries, entry));
        }
        batchObject = objects.get(listed.getLast());
        batch = batchObject
                .asSlice(Exec.Buffer.BATCH_START_OFFSET.get(execbuffer), Exec.Buffer.BATCH_LEN.get(execbuffer))
                .toArray(JAVA_INT);
        isBusy = true;
    }

    private void finish() {
        if (isBusy && !hangs) {
            int at = batch.length - 1 - Command.PIPE_CONTROL.dwords();
            batchObject.set(
                    JAVA_LONG,
                    PipeControl.ADDRESS.get(batch, at) - batchObjectAddress,
                    Qword.get(batch, at + PipeControl.DATA_DWORD));
        }
        isBusy = false;
    }

    private static MemorySegment at(long address, long bytes) {
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }
}
