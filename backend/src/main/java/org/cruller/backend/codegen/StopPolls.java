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
    private static final String ENTRY = "define void @\"kernel.";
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
        int start = module.indexOf("\n" + ENTRY) + 1;
        if (start == 0) {
            throw new IllegalArgumentException("the module has no kernel");
        }
        int end = module.indexOf("\n}\n", start) + 1;
        List<String> lines = module.substring(start, end).lines().toList();
        Set<String> headers = loopHeaders(lines);
        StringBuilder text = new StringBuilder(module.substring(0, start));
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
        return text.append("stopped:\n  ret void\n")
                .append(module, end, module.length())
                .toString();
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
