package org.cruller.intel.dump;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.Map;
import org.cruller.intel.gen9.AddressField;
import org.cruller.intel.gen9.Bits;
import org.cruller.intel.gen9.HeapFields;

/** Reads every field that a layout's owner declares, so that the decoder has no second copy of a layout. */
final class Layouts {
    private Layouts() {}

    /** Leaves out the fields that lie past the dwords given. */
    static Map<String, Long> read(Class<?> layout, int[] dwords) {
        Map<String, Long> fields = new LinkedHashMap<>();
        for (Field constant : layout.getDeclaredFields()) {
            if (Modifier.isStatic(constant.getModifiers())) {
                add(fields, Decoded.fieldName(constant.getName()), valueOf(constant), dwords);
            }
        }
        return fields;
    }

    private static void add(Map<String, Long> fields, String name, Object field, int[] dwords) {
        switch (field) {
            case Bits bits when bits.dword() < dwords.length -> fields.put(name, bits.getUnsigned(dwords, 0));
            case AddressField address
            when address.dword() + 1 < dwords.length -> fields.put(name, address.get(dwords, 0));
            case HeapFields heap -> {
                add(fields, "modifies_" + name + "_base", heap.modifiesBase(), dwords);
                add(fields, name + "_base", heap.base(), dwords);
                add(fields, "modifies_" + name + "_size", heap.modifiesSize(), dwords);
                add(fields, name + "_pages", heap.pages(), dwords);
            }
            default -> {}
        }
    }

    private static Object valueOf(Field constant) {
        try {
            constant.setAccessible(true);
            return constant.get(null);
        } catch (IllegalAccessException e) {
            throw new LinkageError(constant.toString(), e);
        }
    }
}
