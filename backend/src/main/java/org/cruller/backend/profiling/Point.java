package org.cruller.backend.profiling;

import org.cruller.backend.ir.SourceLine;

/**
 * What a probe's number stands for: the code from it to the next probe.
 *
 * @param source unknown for code that is not watched, and for a point that spans a loop
 * @param counter the point that counts this one's visits, which may be itself
 * @param loop the point that spans the innermost loop around this one, itself if it is such a point, else
 *     {@link #NO_LOOP}
 */
public record Point(int number, SourceLine source, int counter, int loop) {
    public static final int NO_LOOP = -1;

    public boolean spansLoop() {
        return loop == number;
    }

    public boolean isWatched() {
        return source.line() > 0;
    }
}
