package org.cruller.perf;

import java.util.List;

/** What a {@link KernelTimer} has measured: an entry for each context that has run a kernel. */
public record KernelTimes(List<ContextTimes> contexts) {
    /** The report of {@code OCL_OUTPUT_KERNEL_PERF=1}. */
    public String summaryReport() {
        return TextReport.format(this, false);
    }

    /** The report of {@code OCL_OUTPUT_KERNEL_PERF=2}, which adds build options and each launch. */
    public String detailReport() {
        return TextReport.format(this, true);
    }

    /** The statistics as one line of JSON, with no line end. */
    public String toJson() {
        return JsonReport.format(this);
    }
}
