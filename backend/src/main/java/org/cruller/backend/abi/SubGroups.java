package org.cruller.backend.abi;

import java.util.List;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;

/** How work-groups are cut into sub-groups: runs of one size along the linear local id, of which the last may be short. */
public final class SubGroups {
    /** The sizes that a kernel may require, rising. */
    public static final List<Integer> SIZES = List.of(8, 16, 32);

    /** The most sub-groups in a work-group of any kernel. */
    public static final int MOST = KernelInfo.MAX_GROUP_SIZE / SIZES.getFirst();

    /** The size in a kernel that requires none. */
    public static final int DEFAULT_SIZE = 16;

    private static final String ATTRIBUTE = "intel_reqd_sub_group_size(";

    private SubGroups() {}

    /** The size that the kernel's attribute names, or 0 if it has none. */
    public static long requiredSize(KernelInfo kernel) {
        String attributes = kernel.attributes();
        int start = attributes.indexOf(ATTRIBUTE);
        int end = attributes.indexOf(')', start);
        try {
            return start < 0 || end < 0 ? 0 : Long.parseLong(attributes, start + ATTRIBUTE.length(), end, 10);
        } catch (NumberFormatException e) {
            throw new IrException("kernel '" + kernel.name() + "' has the malformed attributes " + attributes);
        }
    }

    /**
     * The size of the kernel's full sub-groups.
     *
     * @throws IrException if it requires one that the device does not have
     */
    public static int size(KernelInfo kernel) {
        long required = requiredSize(kernel);
        if (required != 0 && !SIZES.contains(Math.clamp(required, 0, Integer.MAX_VALUE))) {
            throw new IrException("kernel '" + kernel.name() + "' requires sub-groups of " + required
                    + " work-items, and the sizes are " + SIZES);
        }
        return required == 0 ? DEFAULT_SIZE : (int) required;
    }

    /** Whether the kernel's results may depend on which work-items share a sub-group. */
    public static boolean areSeenBy(Function kernel) {
        for (Instruction instruction : kernel.instructions()) {
            if (instruction.op().isAboutSubGroups()) {
                return true;
            }
        }
        return false;
    }
}
