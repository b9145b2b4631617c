package org.cruller.bench;

import java.util.List;

/**
 * A kernel named {@code run}, and how to launch it.
 *
 * @param local empty to leave the choice to the platform
 * @param tolerance how far two platforms' results may be apart, relative to their size
 */
record Workload(
        String source,
        String options,
        List<Long> global,
        List<Long> local,
        List<Argument> arguments,
        double tolerance) {
    sealed interface Argument {}

    /** A buffer of seeded random numbers. */
    record Input(Element type, int count, double low, double high) implements Argument {}

    /** The buffer that is compared. It starts as zeros. */
    record Output(Element type, int count) implements Argument {}

    record Scalar(Element type, double value) implements Argument {}

    /** An image of random RGBA bytes. */
    record Picture(int width, int height) implements Argument {}
}
