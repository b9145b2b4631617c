package org.cruller.backend.abi;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Global;

/**
 * Where a kernel's globals of one address space lie: in the order of first use, each at its alignment. A pass can
 * change that order, so take the layout from the kernel as its image holds it.
 */
public final class GlobalLayout {
    private final Map<Global, Long> offsets = new LinkedHashMap<>();
    private long size;

    private GlobalLayout() {}

    public static GlobalLayout of(Function kernel, AddressSpace space) {
        GlobalLayout layout = new GlobalLayout();
        for (Global global : Global.usedBy(kernel)) {
            if (global.space() == space) {
                long offset = Math.ceilDiv(layout.size, global.alignment()) * global.alignment();
                layout.offsets.put(global, offset);
                layout.size = offset + global.size();
            }
        }
        return layout;
    }

    /** The globals, by rising offset. */
    public List<Global> globals() {
        return List.copyOf(offsets.keySet());
    }

    public long offset(Global global) {
        return requireNonNull(offsets.get(global), "not a global of this layout");
    }

    /** The end of the last one. */
    public long size() {
        return size;
    }
}
