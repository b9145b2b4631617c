package org.cruller.backend.codegen;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cruller.backend.exec.Dispatch;

/**
 * Makes a kernel return once its dispatch says stop: each block that a later one branches to looks at the flag. It works
 * on the finished text, so no loop that a writer makes can be missed, and code without a time limit has no trace of it.
 */
public final class StopPolls {
    private static final String ENTRY = "\ndefine void @\"kernel.";
    private static final String COROUTINE = "\ndefine internal ptr @" + Coroutine.NAME + "(";
    private static final String END_COROUTINE = "store i64 " + Coroutine.ENDED + ", ptr %state\n  br label %suspended";
    private static final Pattern TARGET = Pattern.compile("label %([\\w.]+)");
    private static final Pattern PREDECESSOR = Pattern.compile(", %([\\w.]+)]");
    private static final String POLL = """
              %NAME.flag = getelementptr i8, ptr %dispatch, i64 OFFSET
              %NAME.stop = load volatile i32, ptr %NAME.flag, align 4
              %NAME.runs = icmp eq i32 %NAME.stop, 0
              br i1 %NAME.runs, label %NAME.on, label %stopped, !prof !0
            NAME.on:
            """.replace("OFFSET", Integer.toString(Dispatch.STOP_OFFSET));

    private StopPolls() {}

    /** Takes and gives the text of a module that {@link KernelWriter} wrote. */
    public static String insert(String module) {
        if (!module.contains(COROUTINE)) {
            return insert(module, ENTRY, "ret void", false);
        }
        // Each sub-group ends by itself and the entry leaves only between groups, so that it frees their frames.
        return insert(insert(module, COROUTINE, END_COROUTINE, false), ENTRY, "ret void", true);
    }

    private static String insert(String module, String heading, String leave, boolean isOutermostOnly) {
        int start = module.indexOf(heading);
        if (start < 0) {
            throw new IllegalArgumentException("the module has no" + heading);
        }
        int end = module.indexOf("\n}\n", start) + 1;
        List<String> lines = module.substring(start, end).lines().toList();
        Set<String> headers = loopHeaders(lines);
        if (isOutermostOnly) {
            headers.retainAll(lines.stream()
                    .map(StopPolls::labelOf)
                    .filter(headers::contains)
                    .limit(1)
                    .toList());
        }
        return module.substring(0, start) + polled(lines, headers) + "stopped:\n  " + leave + "\n"
                + module.substring(end);
    }

    private static StringBuilder polled(List<String> lines, Set<String> headers) {
        StringBuilder text = new StringBuilder();
        String unpolled = "";
        for (String line : lines) {
            if (line.contains(" = phi ")) {
                // A poll splits its block, and edges leave from the second half.
                line = PREDECESSOR
                        .matcher(line)
                        .replaceAll(edge -> headers.contains(edge.group(1)) ? ", %$1.on]" : "$0");
            } else if (!unpolled.isEmpty()) {
                text.append(POLL.replace("NAME", unpolled));
                unpolled = "";
            }
            if (headers.contains(labelOf(line))) {
                unpolled = labelOf(line);
            }
            text.append(line).append('\n');
        }
        return text;
    }

    private static Set<String> loopHeaders(List<String> lines) {
        Set<String> begun = new HashSet<>();
        Set<String> headers = new HashSet<>();
        for (String line : lines) {
            begun.add(labelOf(line));
            for (Matcher target = TARGET.matcher(line); target.find(); ) {
                if (begun.contains(target.group(1))) {
                    headers.add(target.group(1));
                }
            }
        }
        return headers;
    }

    private static String labelOf(String line) {
        return line.endsWith(":") ? line.substring(0, line.length() - 1) : "";
    }
}
