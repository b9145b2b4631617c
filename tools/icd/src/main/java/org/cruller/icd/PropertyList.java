package org.cruller.icd;

import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.OpenClException;

/** OpenCL's property lists: pairs of a name and a value, ended by a zero. */
final class PropertyList {
    /** What a null pointer stands for. */
    static final long[] NONE = {};

    private PropertyList() {}

    /** Copies a list with its terminator. Throws {@code invalid} for a name that is not allowed or is there twice. */
    static long[] read(long address, ErrorCode invalid, long... allowed) {
        if (address == 0) {
            return NONE;
        }
        boolean[] seen = new boolean[allowed.length];
        int end = 0;
        for (long name = Host.word(address, 0); name != 0; end += 2, name = Host.word(address, end)) {
            int index = 0;
            while (index < allowed.length && allowed[index] != name) {
                index++;
            }
            if (index == allowed.length || seen[index]) {
                throw new OpenClException(
                        invalid, "The property 0x" + Long.toHexString(name) + " is not supported or is given twice");
            }
            seen[index] = true;
        }
        long[] list = new long[end + 1];
        for (int i = 0; i < end; i++) {
            list[i] = Host.word(address, i);
        }
        return list;
    }

    static long value(long[] list, long name, long otherwise) {
        for (int i = 0; i + 1 < list.length; i += 2) {
            if (list[i] == name) {
                return list[i + 1];
            }
        }
        return otherwise;
    }
}
