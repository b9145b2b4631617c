package org.cruller.perf;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.cruller.backend.ir.ProfilingInfo;
import org.jspecify.annotations.Nullable;

/** Which kernels and lines to profile: {@code kernel:mode:line,line;kernel...}, as the user wrote it. */
record LineSelection(Map<String, Choice> byKernel) {
    static final String ANY_KERNEL = "*";

    static final int OFF = 0;
    static final int WITH_SOURCE = 2;
    static final int WITH_LOGS = 3;

    /** @param lines empty for all */
    record Choice(int mode, Set<Integer> lines) {
        ProfilingInfo probes() {
            return new ProfilingInfo(lines, mode == WITH_LOGS);
        }
    }

    /** @throws IllegalArgumentException with the cause, if the text is malformed */
    static LineSelection parse(String text) {
        Map<String, Choice> choices = new LinkedHashMap<>();
        for (String entry : text.split(";", -1)) {
            if (entry.isBlank()) {
                continue;
            }
            String[] parts = entry.split(":", -1);
            String kernel = parts[0].strip();
            if (kernel.isEmpty() || parts.length > 3) {
                throw new IllegalArgumentException("'" + entry + "' is not KERNEL:MODE:LINES, as in saxpy:2:3,5,9");
            }
            Choice choice = new Choice(mode(parts.length > 1 ? parts[1] : ""), lines(parts.length > 2 ? parts[2] : ""));
            if (choices.put(kernel, choice) != null) {
                throw new IllegalArgumentException("kernel '" + kernel + "' is named twice");
            }
        }
        return new LineSelection(choices);
    }

    /** Null if the kernel is to be left alone. */
    @Nullable
    Choice of(String kernel) {
        Choice choice = byKernel.getOrDefault(kernel, byKernel.get(ANY_KERNEL));
        return choice == null || choice.mode() == OFF ? null : choice;
    }

    private static int mode(String text) {
        if (!text.strip().matches("[0-3]?")) {
            throw new IllegalArgumentException("the mode must be 0, 1, 2 or 3, not '" + text + "'");
        }
        return text.isBlank() ? WITH_SOURCE : Integer.parseInt(text.strip());
    }

    private static Set<Integer> lines(String text) {
        Set<Integer> lines = new TreeSet<>();
        for (String line : text.split(",", -1)) {
            if (line.strip().matches("0*[1-9][0-9]{0,8}")) {
                lines.add(Integer.parseInt(line.strip()));
            } else if (!line.isBlank()) {
                throw new IllegalArgumentException("a line must be a number from 1 up, not '" + line + "'");
            }
        }
        return lines;
    }
}
