package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.abi.KernelParameter;
import org.jspecify.annotations.Nullable;

/** Turns Java's numbers and arrays into the bytes of an argument. A switch on types is slow to link, so it has none. */
final class JavaValues {
    private JavaValues() {}

    /** Null if {@code value} is not of a type that the parameter can take. */
    static @Nullable MemorySegment bytesOf(Object value, KernelParameter parameter) {
        if (value instanceof Number number) {
            // The sizes may match, and the kernel would then silently get the bits of the wrong type.
            boolean real = number instanceof Float || number instanceof Double;
            return (real ? isIntegral(parameter) : isReal(parameter)) ? null : bytesOf(number);
        }
        return value instanceof MemorySegment bytes ? bytes : bytesOfArray(value);
    }

    private static boolean isReal(KernelParameter parameter) {
        return parameter.typeName().equals("float") || parameter.typeName().equals("double");
    }

    private static boolean isIntegral(KernelParameter parameter) {
        return switch (parameter.typeName()) {
            case "int", "uint", "long", "ulong" -> true;
            default -> false;
        };
    }

    private static @Nullable MemorySegment bytesOf(Number number) {
        if (number instanceof Integer) {
            return MemorySegment.ofArray(new int[] {number.intValue()});
        } else if (number instanceof Float) {
            return MemorySegment.ofArray(new float[] {number.floatValue()});
        } else if (number instanceof Long) {
            return MemorySegment.ofArray(new long[] {number.longValue()});
        } else if (number instanceof Double) {
            return MemorySegment.ofArray(new double[] {number.doubleValue()});
        } else if (number instanceof Short) {
            return MemorySegment.ofArray(new short[] {number.shortValue()});
        }
        return number instanceof Byte ? MemorySegment.ofArray(new byte[] {number.byteValue()}) : null;
    }

    private static @Nullable MemorySegment bytesOfArray(Object value) {
        if (value instanceof int[] array) {
            return MemorySegment.ofArray(array);
        } else if (value instanceof float[] array) {
            return MemorySegment.ofArray(array);
        } else if (value instanceof long[] array) {
            return MemorySegment.ofArray(array);
        } else if (value instanceof double[] array) {
            return MemorySegment.ofArray(array);
        } else if (value instanceof short[] array) {
            return MemorySegment.ofArray(array);
        }
        return value instanceof byte[] array ? MemorySegment.ofArray(array) : null;
    }
}
