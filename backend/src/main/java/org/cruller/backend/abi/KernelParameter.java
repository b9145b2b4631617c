package org.cruller.backend.abi;

/**
 * One of a kernel's parameters, and where its argument goes.
 *
 * @param typeName the type as the source spells it, without qualifiers
 * @param access {@code read_only}, {@code write_only}, {@code read_write} or {@code none}
 * @param qualifiers any of {@code const}, {@code restrict}, {@code volatile} and {@code pipe}, with spaces between
 * @param offset where the argument lies in the {@link Payload}
 * @param size its bytes there, which for a value is what {@code clSetKernelArg} must be given
 * @param bti the binding table index of a buffer or image, else {@link KernelInfo#NO_BTI}
 */
public record KernelParameter(
        String name, String typeName, Kind kind, String access, String qualifiers, int offset, int size, int bti) {
    /** How an argument is passed. */
    public enum Kind {
        /** A scalar, vector or struct: its bytes. */
        VALUE,
        /** A global pointer: a 64-bit GPU address inside the bound surface, or 0 with a null surface. */
        GLOBAL,
        /** A constant pointer, passed like a global one. */
        CONSTANT,
        /** A local pointer: a 32-bit offset into the group's local memory, then a 32-bit size. */
        LOCAL,
        /** An image: only its surface, and no bytes. */
        IMAGE,
        /** A sampler: 32 bits, as OpenCL C's {@code CLK_} constants combine. */
        SAMPLER,
        /** A device queue: 64 bits, of which the kernel only needs to know that they are not 0. */
        QUEUE
    }

    /** A pipe is passed as a global pointer to its {@link PipeLayout}. */
    public boolean isPipe() {
        return qualifiers.contains("pipe");
    }
}
