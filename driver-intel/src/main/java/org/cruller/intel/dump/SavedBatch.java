package org.cruller.intel.dump;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.cruller.intel.drm.Drm;

/** A submission as it was when it started: the pages with its commands, state and code, but none of its buffers. */
public final class SavedBatch {
    public static final int PAGE_BYTES = Drm.PAGE_BYTES;

    final BatchSetting setting;
    final NavigableMap<Long, byte[]> pages;

    SavedBatch(BatchSetting setting, NavigableMap<Long, byte[]> pages) {
        this.setting = setting;
        this.pages = pages;
    }

    /** Keeps the pages that decoding looks at. {@code pageAt} is asked only for pages of listed objects. */
    public static SavedBatch capture(BatchSetting setting, LongFunction<MemorySegment> pageAt) {
        NavigableMap<Long, byte[]> pages = new TreeMap<>();
        GpuMemory live = new GpuMemory(
                setting,
                address -> pages.computeIfAbsent(
                        address, _ -> pageAt.apply(address).toArray(JAVA_BYTE)));
        new CommandDecoder(setting, live, Disassembler.NONE).decode();
        return new SavedBatch(setting, pages);
    }

    public BatchSetting setting() {
        return setting;
    }

    /** The commands in the order in which they run, each with the state that it points to. */
    public List<Decoded> commands() {
        return commands(Disassembler.NONE);
    }

    public List<Decoded> commands(Disassembler disassembler) {
        return new CommandDecoder(setting, new GpuMemory(setting, pages::get), disassembler).decode();
    }
}
