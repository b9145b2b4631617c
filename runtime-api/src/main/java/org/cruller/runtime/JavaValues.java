package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.cruller.backend.abi.KernelParameter;

/** Turns Java's numbers and arrays into the bytes of an argument. */
final class JavaValues {
    private static final Set<String> FLOATING = Set.of("float", "double");
    private static final Set<String> INTEGRAL = Set.of("int", "uint", "long", "ulong");

    private JavaValues() {}

    static MemorySegment bytesOf(Object value, KernelParameter parameter, String description) {
        // The sizes would match, so the kernel would silently get the bits of the wrong type.
        if (value instanceof Number
                && (value instanceof Float || value instanceof Double ? INTEGRAL : FLOATING)
                        .contains(parameter.typeName())) {
            throw refused(value, description);
        }
        return switch (value) {
            case Byte number -> MemorySegment.ofArray(new byte[] {number});
            case Short number -> MemorySegment.ofArray(new short[] {number});
            case Integer number -> MemorySegment.ofArray(new int[] {number});
            case Long number -> MemorySegment.ofArray(new long[] {number});
            case Float number -> MemorySegment.ofArray(new float[] {number});
            case Double number -> MemorySegment.ofArray(new double[] {number});
            case byte[] array -> MemorySegment.ofArray(array);
            case short[] array -> MemorySegment.ofArray(array);
            case int[] array -> MemorySegment.ofArray(array);
            case long[] array -> MemorySegment.ofArray(array);
            case float[] array -> MemorySegment.ofArray(array);
            case double[] array -> MemorySegment.ofArray(array);
            case MemorySegment bytes -> bytes;
            default -> throw refused(value, description);
        };
    }

    private static OpenClException refused(Object value, String description) {
        return new OpenClException(
                ErrorCode.INVALID_ARG_VALUE,
                description + " cannot take a Java " + value.getClass().getSimpleName());
    }
}
