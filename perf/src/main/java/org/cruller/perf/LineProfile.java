package org.cruller.perf;

/**
 * One source line of a {@link KernelProfile}. The compiler may make several pieces of code of a line; the visits are
 * those of the busiest.
 *
 * @param file {@code <source>} for the program's own text
 * @param ticks its time, over all visits
 * @param timeShare of the whole kernel's time, from 0 to 1
 * @param threadVisits how often a thread, which is a vector of work-items, ran it
 * @param workItemVisits how often a work-item did
 * @param activeShare of the work-items in those threads, the part that ran it. Below 1, they diverged
 */
public record LineProfile(
        String file,
        int line,
        long ticks,
        double timeShare,
        long threadVisits,
        long workItemVisits,
        double activeShare) {
    /** Whether the line is in the program's source, and not in a file that it includes. */
    public boolean isInProgram() {
        return file.equals("<source>");
    }
}
