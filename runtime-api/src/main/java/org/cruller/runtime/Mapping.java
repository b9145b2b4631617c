package org.cruller.runtime;

import java.lang.foreign.MemorySegment;

/**
 * Part of a memory object, seen by the host with no copy.
 *
 * @param bytes valid from when {@code event} completes until they are unmapped
 * @param rowPitch the bytes from one row of an image to the next; 0 for a buffer
 * @param slicePitch the bytes from one slice of an image to the next; 0 where there are no slices
 */
public record Mapping(Memory memory, MemorySegment bytes, long rowPitch, long slicePitch, Event event) {}
