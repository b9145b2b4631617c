package org.cruller.backend.frontend;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.cruller.backend.BuildException;
import org.cruller.backend.abi.Extensions;

/**
 * The options of {@code clBuildProgram}, checked and spelt as clang takes them.
 *
 * @param languageVersion such as {@code 1.2}
 * @param arguments all the others, each in one word that begins with a dash
 */
record BuildOptions(String languageVersion, boolean optimise, List<String> arguments) {
    private static final int MOST_CHARACTERS = 1 << 20;
    private static final String STANDARD = "-cl-std=";
    private static final List<String> PASSED_ON = List.of(
            "-w",
            "-Werror",
            "-cl-single-precision-constant",
            "-cl-fp32-correctly-rounded-divide-sqrt",
            "-cl-mad-enable",
            "-cl-no-signed-zeros",
            "-cl-unsafe-math-optimizations",
            "-cl-finite-math-only",
            "-cl-fast-relaxed-math",
            "-cl-uniform-work-group-size");
    // Permissions that we do not take, and requests for what we always do.
    private static final List<String> WITHOUT_EFFECT =
            List.of("-g", "-cl-kernel-arg-info", "-cl-denorms-are-zero", "-cl-strict-aliasing", "-cl-no-subgroup-ifp");
    // These tune Intel's compiler: its registers, its scheduling, its size of buffers.
    private static final String INTEL_PREFIX = "-cl-intel-";

    static BuildOptions parse(String text) throws BuildException {
        return parse(split(text));
    }

    private static BuildOptions parse(List<String> all) throws BuildException {
        String version = Extensions.DEFAULT_LANGUAGE_VERSION;
        boolean optimise = true;
        List<String> arguments = new ArrayList<>();
        for (Iterator<String> words = all.iterator(); words.hasNext(); ) {
            String word = words.next();
            if (word.startsWith("-D") || word.startsWith("-U") || word.startsWith("-I")) {
                arguments.add(withValue(word, words));
            } else if (word.startsWith(STANDARD)) {
                version = languageVersion(word);
            } else if (word.equals("-cl-opt-disable")) {
                optimise = false;
            } else if (PASSED_ON.contains(word)) {
                arguments.add(word);
            } else if (!WITHOUT_EFFECT.contains(word) && !word.startsWith(INTEL_PREFIX)) {
                throw refusal("unknown build option '" + word + "'");
            }
        }
        return new BuildOptions(version, optimise, List.copyOf(arguments));
    }

    /** Checks the options of {@code clLinkProgram}, which are all permissions, and says whether they ask for a library. */
    static boolean asksForLibrary(String text) throws BuildException {
        List<String> words = split(text);
        boolean library = words.removeAll(List.of("-create-library"));
        if (words.removeAll(List.of("-enable-link-options")) && !library) {
            throw refusal("link option '-enable-link-options' needs '-create-library'");
        }
        // The specification has this spelling for the linker, and programs often pass on their compile options.
        words.removeAll(List.of("-cl-no-signed-zeroes"));
        parse(words);
        return library;
    }

    /** The same options after some of our own. */
    BuildOptions after(List<String> first) {
        List<String> all = new ArrayList<>(first);
        all.addAll(arguments);
        return new BuildOptions(languageVersion, optimise, all);
    }

    /** Splits at white space and byte order marks outside quotes. A backslash takes the meaning from a quote, a space or itself. */
    private static List<String> split(String text) throws BuildException {
        if (text.length() > MOST_CHARACTERS) {
            throw refusal(
                    "the build options have " + text.length() + " characters, and the limit is " + MOST_CHARACTERS);
        } else if (text.indexOf('\0') >= 0) {
            throw refusal("the build options hold a NUL character");
        }
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        char quote = 0;
        for (int i = 0; i <= text.length(); i++) {
            char next = i < text.length() ? text.charAt(i) : ' ';
            if (next == '\\' && quote != '\'' && i + 1 < text.length() && "\"'\\ ".indexOf(text.charAt(i + 1)) >= 0) {
                word.append(text.charAt(++i));
            } else if (quote == 0 ? next == '"' || next == '\'' : next == quote) {
                quote = quote == 0 ? next : 0;
            } else if (quote != 0 || !(Character.isWhitespace(next) || next == '\uFEFF')) {
                word.append(next);
            } else if (!word.isEmpty()) {
                words.add(word.toString());
                word.setLength(0);
            }
        }
        if (quote != 0) {
            throw refusal("the build options have a " + quote + " that is never closed");
        }
        return words;
    }

    private static String withValue(String word, Iterator<String> rest) throws BuildException {
        String option = word.substring(0, 2);
        String value = word.length() > 2 ? word.substring(2) : rest.hasNext() ? rest.next() : "";
        if (value.isEmpty()) {
            throw refusal("build option '" + option + "' needs a value");
        } else if (!option.equals("-I") && !Character.isJavaIdentifierStart(value.codePointAt(0))) {
            throw refusal("build option '" + option + "' needs a macro's name, not '" + value + "'");
        }
        return option + value;
    }

    private static String languageVersion(String word) throws BuildException {
        for (String version : Extensions.LANGUAGE_VERSIONS) {
            if (word.equalsIgnoreCase(STANDARD + "CL" + version)) {
                return version;
            }
        }
        throw refusal("'" + word + "' is not supported: the device has CL"
                + String.join(", CL", Extensions.LANGUAGE_VERSIONS));
    }

    private static BuildException refusal(String reason) {
        return new BuildException(BuildException.Kind.OPTIONS, "error: " + reason + "\n");
    }
}
