package org.cruller.backend.frontend;

/** Tells from the text whether a function has too many loops for clang's optimiser. Macros and headers are not seen. */
final class LoopCount {
    /** LLVM's loop passes can take the cube of a function's loops in time: a minute for 1,000. */
    static final int MOST_OPTIMISED = 400;

    private LoopCount() {}

    static boolean suitsOptimiser(String source) {
        int loops = 0;
        int depth = 0;
        for (int at = 0; at < source.length() && loops <= MOST_OPTIMISED; at++) {
            char next = source.charAt(at);
            if (next == '{') {
                loops = depth++ == 0 ? 0 : loops;
            } else if (next == '}') {
                depth = Math.max(0, depth - 1);
            } else if (next == '(' && depth > 0 && (follows(source, at, "for") || follows(source, at, "while"))) {
                loops++;
            }
        }
        return loops <= MOST_OPTIMISED;
    }

    private static boolean follows(String source, int at, String keyword) {
        int start = (source.charAt(at - 1) == ' ' ? at - 1 : at) - keyword.length();
        return source.startsWith(keyword, start) && !Character.isJavaIdentifierPart(source.charAt(start - 1));
    }
}
