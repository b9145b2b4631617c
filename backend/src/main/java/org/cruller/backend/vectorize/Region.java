package org.cruller.backend.vectorize;

import org.cruller.backend.abi.KernelParameter;

/** A stretch of memory that accesses are checked against. */
public sealed interface Region {
    /** What to call it in a report. */
    String name();

    /** Whether only one host thread uses it, and a vector may overhang it. */
    default boolean isInWorkspace() {
        return this instanceof Private
                || this instanceof LocalVariable
                || this instanceof LocalArgument
                || this instanceof AllLocal;
    }

    /** A buffer or image in the binding table. */
    record Surface(String name, int bti) implements Region {}

    /** A program-scope variable, at an offset in the surface that holds them all. */
    record Variable(String name, Surface all, long offset, long size) implements Region {}

    /** A variable at an offset in the group's local memory. */
    record LocalVariable(String name, long offset, long size) implements Region {}

    /** Local memory that an argument gives. */
    record LocalArgument(String name, KernelParameter parameter) implements Region {}

    /** All of the group's local memory, for a pointer that may lead to several of its objects. */
    record AllLocal() implements Region {
        @Override
        public String name() {
            return "local memory";
        }
    }

    /** A variable at an offset in the kernel's constant data. Never written. */
    record ConstantVariable(String name, long offset, long size) implements Region {}

    /** A struct argument, where it lies in the payload. Never written. */
    record ByValue(String name, KernelParameter parameter) implements Region {}

    /**
     * Private memory with the lanes' copies interleaved, so that the same element of each makes one vector.
     *
     * @param offset where it would lie in one work-item's private memory
     * @param granule how many bytes of one lane lie together: a power of two, or no less than the size
     */
    record Private(long offset, long size, long granule) implements Region {
        @Override
        public String name() {
            return "a private variable";
        }

        public boolean isInterleaved() {
            return granule < size;
        }
    }

    /** For a pointer that may lead to any object. An access gives the whole address as its offset. */
    record Anywhere() implements Region {
        @Override
        public String name() {
            return "";
        }
    }
}
