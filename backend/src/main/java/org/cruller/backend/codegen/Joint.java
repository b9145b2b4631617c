package org.cruller.backend.codegen;

import java.util.List;
import org.cruller.backend.ir.Type;

/**
 * Accesses that are made as one.
 *
 * @param whole what the quick ways make; a store's inputs are words, or one {@link Dense} vector
 * @param parts what is made lane by lane, from the lowest up
 */
record Joint(Access whole, List<Part> parts) {
    /** @param start how many bytes above the lowest it lies */
    record Part(Access access, int start) {}

    Type element() {
        return parts.getFirst().access().element();
    }
}
