package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cruller.cli.Main;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Holds the manual's reference against the code, and its links against its pages. */
class ManualTest {
    private static final String OPTION = "(?<![\\w-])(--?[a-zA-Z][a-z0-9-]*)";
    private static final String VARIABLE = "((?:CRULLER|OCL)_[A-Z0-9_]+)";

    private final String commandPage = read(Run.ROOT.resolve("docs/command-line.md"));
    private final CommandLine cruller = Main.commandLine();

    @Test
    void shouldListEachCommandWithItsOptions() {
        cruller.getSubcommands().forEach((name, command) -> {
            assertThat(commandPage).contains("`./cruller " + name);
            String section =
                    String.join("", all("(?ms)^## [^\n]*\\b" + name + "\\b[^\n]*$(.*?)(?:^##|\\z)", commandPage));
            assertThat(all(OPTION, String.join(" ", all("(?m)^\\| (`-[^|]*)", section))))
                    .as("the options of %s", name)
                    .hasSameElementsAs(optionsOf(name));
        });
    }

    @Test
    void shouldHaveHelpForEachOptionThatTheLauncherTakes() {
        String launcher = read(Path.of(Run.LAUNCHER));
        List<String> labels = all("(?m)^    (--[a-z][^)\n]*)\\)", launcher);

        assertThat(all(OPTION, String.join(" ", labels))).hasSameElementsAs(optionsOf("run"));
        assertThat(all("i915:(--[a-z-]+)", launcher))
                .filteredOn(option -> !option.matches("--help|--version"))
                .hasSameElementsAs(optionsOf("i915"));
    }

    @Test
    void shouldListEachVariable() throws IOException {
        List<String> inCode = new ArrayList<>(all(VARIABLE, read(Path.of(Run.LAUNCHER))));
        for (Path source : files(".*/src/main/.*\\.(java|c)")) {
            inCode.addAll(all('"' + VARIABLE + '"', read(source)));
        }
        String tables = commandPage + read(Run.ROOT.resolve("docs/variables.md"));

        assertThat(all(VARIABLE, String.join(" ", all("(?m)^\\|(.*)", tables)))).hasSameElementsAs(inCode);
    }

    @Test
    void shouldListEachPageInTheReadme() throws IOException {
        List<String> listed = all("\\]\\(([^)#]+)", read(Run.ROOT.resolve("README.md")));

        assertThat(files("docs/.*\\.md"))
                .isNotEmpty()
                .allSatisfy(page -> assertThat(listed).contains("docs/" + page.getFileName()));
    }

    @Test
    void shouldHaveNoDeadLink() throws IOException {
        List<String> dead = new ArrayList<>();
        for (Path page : files("(docs/)?[^/]*\\.md")) {
            for (String link :
                    all("\\]\\((?!https:)([^)]+)\\)", read(page).replaceAll("(?s)```.*?```|`[^`\n]*`", ""))) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length == 2 && !anchorsOf(target).contains(parts[1]))) {
                    dead.add(page.getFileName() + ": " + link);
                }
            }
        }
        assertThat(dead).isEmpty();
    }

    private List<String> optionsOf(String command) {
        return cruller.getSubcommands().get(command).getCommandSpec().options().stream()
                .filter(option -> !option.usageHelp() && !option.versionHelp())
                .map(OptionSpec::longestName)
                .toList();
    }

    private static List<String> anchorsOf(Path page) {
        return all("(?m)^#+ (.*)", read(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static List<Path> files(String pattern) throws IOException {
        List<Path> found = new ArrayList<>();
        collect(Run.ROOT, Pattern.compile(pattern), found);
        return found;
    }

    private static void collect(Path folder, Pattern pattern, List<Path> found) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            for (Path child : children.toList()) {
                if (pattern.matcher(Run.ROOT.relativize(child).toString()).matches()) {
                    found.add(child);
                } else if (Files.isDirectory(child) && !child.endsWith("target") && !child.endsWith(".git")) {
                    collect(child, pattern, found);
                }
            }
        }
    }

    /** The first group of each match. */
    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
