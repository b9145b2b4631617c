package org.cruller.backend.ir;

/** What an instruction needs to know besides its operation and operands. */
public sealed interface Detail
        permits Detail.None,
                Detail.Name,
                Detail.Index,
                Detail.Access,
                Detail.Allocation,
                Atomic,
                Combiner,
                Comparison,
                Pause,
                ImageField,
                ImageKind,
                WorkItem {
    Detail NONE = new None();

    /** Nothing. */
    record None() implements Detail {
        @Override
        public boolean equals(Object other) {
            return other instanceof None;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    /** A function's name. */
    record Name(String name) implements Detail {
        @Override
        public boolean equals(Object other) {
            return other instanceof Name that && name.equals(that.name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    /** A small number whose meaning the operation gives. */
    record Index(int index) implements Detail {
        @Override
        public boolean equals(Object other) {
            return other instanceof Index that && index == that.index;
        }

        @Override
        public int hashCode() {
            return index;
        }
    }

    /** How a load or store may treat its address. */
    record Access(int alignment, boolean isVolatile, Purpose purpose) implements Detail {
        /** What the access is for. */
        public enum Purpose {
            PLAIN,
            /** It moves part of a struct or an array, which may be padding. */
            COPY,
            /** An atomic load, which acquires, or an atomic store, which releases. Both are volatile too. */
            ATOMIC,
            /** An atomic store that no later load may pass either. */
            SEQUENTIAL
        }

        public Access(int alignment, boolean isVolatile) {
            this(alignment, isVolatile, Purpose.PLAIN);
        }

        public boolean isCopy() {
            return purpose == Purpose.COPY;
        }

        public boolean isAtomic() {
            return purpose == Purpose.ATOMIC || purpose == Purpose.SEQUENTIAL;
        }
    }

    /** The bytes of a private variable. */
    record Allocation(long size, int alignment) implements Detail {}
}
