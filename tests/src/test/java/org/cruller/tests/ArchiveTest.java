package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked in a read-only folder with a space in its name, for an ordinary user with no Java. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ArchiveTest {
    private Path folder;
    private Path home;

    @BeforeAll
    void unpack(@TempDir Path temporary) throws IOException {
        folder = temporary;
        home = Files.createDirectory(folder.resolve("my tools"));
        File[] archives = Run.ROOT.resolve("tools/archive/target").toFile().listFiles((_, n) -> n.endsWith(".gz"));
        assumeTrue(archives != null && archives.length == 1, "the archive has not been built");
        assertThat(archives[0].length()).isLessThan(150_000_000);
        Run.of(Run.command("tar", "-xf", archives[0], "--strip-components=1", "-C", home))
                .cleanOutput();
        Files.copy(CClient.build("barriers"), folder.resolve("client"));
        Run.of(Run.command("chmod", "-R", "a-w", home)).cleanOutput();
        Run.of(Run.command("chmod", "a+rwx", folder)).cleanOutput();
    }

    @AfterAll
    void allowCleaningUp() {
        Run.of(Run.command("chmod", "-R", "u+w", home)).cleanOutput();
    }

    @Test
    void shouldRunTheDemo() {
        assertThat(cruller("demo").cleanOutput()).containsPattern("(?s)(\\w+ +ok\n){4}");
    }

    @Test
    void shouldRunClinfo() {
        assumeTrue(Files.exists(Path.of("/usr/bin/clinfo")), "clinfo is not installed");

        assertThat(cruller("run", "--", "/usr/bin/clinfo").cleanOutput()).containsPattern("Platform Name +Cruller\n");
    }

    @Test
    void shouldStartFromItsAotCache() {
        // With this mode, a cache that does not suit is an error.
        String options = "CRULLER_JAVA_OPTIONS=-XX:AOTMode=on -XX:AOTCache=lib/cruller.aot";

        assertThat(cruller("run", "--", "/usr/bin/env", options, folder.resolve("client"))
                        .cleanOutput())
                .isEmpty();
    }

    @Test
    void shouldHaveTheJavaModulesThatGen9CodeNeeds() {
        assumeTrue(Files.exists(Path.of("/usr/bin/ocloc")), "ocloc is not installed");

        assertThat(cruller("run", "--gen9", "--", "/usr/bin/env", "PATH=/usr/bin", folder.resolve("client"))
                        .cleanOutput())
                .isEmpty();
    }

    @Test
    void shouldLinkToNothingOutsideItself() throws IOException {
        try (Stream<Path> files = Files.walk(home)) {
            for (Path link : files.filter(Files::isSymbolicLink).toList()) {
                assertThat(link.toRealPath()).startsWith(home);
            }
        }
    }

    @Test
    void shouldGiveNoticeOfEachLibrary() throws IOException {
        try (Stream<Path> files = Files.walk(home.resolve("lib"))) {
            List<String> libraries = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".jar") && !name.startsWith("cruller-"))
                    .map(name -> name.startsWith("netty-") ? "netty-*.jar" : name)
                    .toList();

            assertThat(home.resolve("licenses/README.md")).content().contains(libraries);
        }
    }

    private Run cruller(Object... arguments) {
        List<Object> words = new ArrayList<>();
        if (System.getProperty("user.name").equals("root")) {
            words.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        words.addAll(List.of("env", "-i", "PATH=/nowhere", "HOME=" + folder, home.resolve("cruller")));
        words.addAll(List.of(arguments));
        return Run.of(Run.command(words.removeFirst(), words.toArray()).directory(home.toFile()));
    }
}
