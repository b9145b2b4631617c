package org.cruller.backend.ir;

/** The type of a value. There are no aggregates: structs and arrays live in memory, as bytes. */
public sealed interface Type {
    Type VOID = new Nothing();
    Int I1 = new Int(1);
    Int I8 = new Int(8);
    Int I16 = new Int(16);
    Int I32 = new Int(32);
    Int I64 = new Int(64);
    Real F16 = new Real(16);
    Real F32 = new Real(32);
    Real F64 = new Real(64);
    Vector COLOUR = new Vector(I32, 4);
    Pointer GENERIC_POINTER = new Pointer(AddressSpace.GENERIC);

    int bits();

    /** The bytes that a load or store touches: 12 for three floats. */
    int bytes();

    /** A vector's element type; any other type itself. */
    Type element();

    /** A vector's length; 1 for any other type. */
    int length();

    /** A type of the same shape as this one, made of that element. */
    Type withElement(Type other);

    /** Whether memory can be accessed in elements of this type: those of 8, 16, 32 or 64 bits. */
    boolean isAddressable();

    /** Any type but a vector. */
    sealed interface Scalar extends Type {
        @Override
        default int bytes() {
            return (bits() + 7) / 8;
        }

        @Override
        default boolean isAddressable() {
            return bits() == 8 || bits() == 16 || bits() == 32 || bits() == 64;
        }

        @Override
        default Type element() {
            return this;
        }

        @Override
        default int length() {
            return 1;
        }

        @Override
        default Type withElement(Type other) {
            return other;
        }
    }

    /** The type of an instruction that has no result. */
    record Nothing() implements Scalar {
        @Override
        public boolean equals(Object other) {
            return other instanceof Nothing;
        }

        @Override
        public int hashCode() {
            return 0;
        }

        @Override
        public int bits() {
            return 0;
        }
    }

    /** An integer of any width, since clang's optimiser makes odd ones. Operations carry the sign. */
    record Int(int bits) implements Scalar {
        @Override
        public boolean equals(Object other) {
            return other instanceof Int that && bits == that.bits;
        }

        @Override
        public int hashCode() {
            return bits;
        }
    }

    /** An IEEE 754 number of 16, 32 or 64 bits. */
    record Real(int bits) implements Scalar {
        @Override
        public boolean equals(Object other) {
            return other instanceof Real that && bits == that.bits;
        }

        @Override
        public int hashCode() {
            return -bits;
        }
    }

    /** A 64-bit address. An image is a global pointer to its pixels. */
    record Pointer(AddressSpace space) implements Scalar {
        @Override
        public boolean equals(Object other) {
            return other instanceof Pointer that && space == that.space;
        }

        @Override
        public int hashCode() {
            return space.hashCode();
        }

        @Override
        public int bits() {
            return 64;
        }
    }

    /** One of OpenCL C's short vectors. */
    record Vector(Type element, int length) implements Type {
        @Override
        public boolean equals(Object other) {
            return other instanceof Vector that && length == that.length && element.equals(that.element);
        }

        @Override
        public int hashCode() {
            return 31 * element.hashCode() + length;
        }

        @Override
        public int bits() {
            return element.bits() * length;
        }

        @Override
        public boolean isAddressable() {
            return element.isAddressable();
        }

        @Override
        public Type withElement(Type other) {
            return new Vector(other, length);
        }

        @Override
        public int bytes() {
            return (bits() + 7) / 8;
        }
    }
}
