package org.cruller.backend.frontend;

import static org.cruller.backend.ProgramCompiler.MAX_SOURCE_LENGTH;

import java.util.List;
import org.cruller.backend.BuildException;

/** Prepares a program's source for clang, and tells what else its meaning depends on. */
final class SourceText {
    private SourceText() {}

    /** The source under the name {@code <source>}. */
    static String named(String source) throws BuildException {
        return "#line 1 \"<source>\"\n" + checked(source);
    }

    /** The text without byte order marks, which may begin any line, as files get joined, and without C's terminator. */
    static String checked(String source) throws BuildException {
        if (source.length() > MAX_SOURCE_LENGTH) {
            throw new BuildException(
                    BuildException.Kind.SOURCE,
                    "error: the source has " + source.length() + " characters, and the limit is " + MAX_SOURCE_LENGTH
                            + "\n");
        }
        String text = source.endsWith("\0") ? source.substring(0, source.length() - 1) : source;
        return ("\n" + text).replace("\n\uFEFF", "\n").substring(1);
    }

    /** Whether the text may include a file. It errs towards yes, which only costs time. */
    static boolean mayInclude(String text) {
        String joined = joinLines(text);
        return hasDirective(joined, "include") || hasDirective(joined, "import") || joined.contains("__has_include");
    }

    /** Whether the text, even with its included files in place, may mean something else in the next build. */
    static boolean mayChange(String text) {
        String joined = joinLines(text);
        return joined.contains("__DATE__")
                || joined.contains("__TIME")
                || joined.contains("__has_embed")
                || hasDirective(joined, "embed");
    }

    private static String joinLines(String text) {
        return text.replace("\\\r\n", "").replace("\\\n", "");
    }

    private static boolean hasDirective(String text, String name) {
        for (int found = text.indexOf(name); found >= 0; found = text.indexOf(name, found + 1)) {
            int before = found;
            while (before > 0 && " \t\f\u000b".indexOf(text.charAt(before - 1)) >= 0) {
                before--;
            }
            // The directive's sign in its three spellings, or a comment that may follow it.
            for (String sign : List.of("#", "%:", "??=", "*/")) {
                if (text.startsWith(sign, before - sign.length())) {
                    return true;
                }
            }
        }
        return false;
    }
}
