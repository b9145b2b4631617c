package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jocl.CL;
import org.junit.jupiter.api.Test;

/** A Java program reaches the C library, which joins that program's JVM. */
class JoclTest {
    @Test
    void shouldRunKernelsAndReportTheirTimes() throws URISyntaxException {
        String classPath = location(JoclClient.class) + File.pathSeparator + location(CL.class);

        Run run = Run.cruller(
                "run",
                "--perf",
                "--",
                "java",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                classPath,
                JoclClient.class.getName());

        assertThat(run.cleanOutput())
                .startsWith("[101, 104, 109, 116, 125]\nCL_INVALID_VALUE\n")
                .contains("square");
    }

    @Test
    void shouldTellAProgramOnAnOlderJavaWhatItNeeds() throws IOException, URISyntaxException {
        Path java = olderJdk().resolve("bin/java");
        String source = "src/test/java/org/cruller/tests/JoclClient.java";

        Run run = Run.cruller("run", "--", java, "-cp", location(CL.class), source);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err())
                .containsPattern("cruller: this program runs on Java \\d+, and Cruller needs Java 25 or later\n")
                .contains("CL_PLATFORM_NOT_FOUND_KHR");
    }

    private static Path olderJdk() throws IOException {
        for (File jdk : Objects.requireNonNullElse(new File("/usr/lib/jvm").listFiles(), new File[0])) {
            Path release = jdk.toPath().resolve("release");
            if (Files.exists(release) && Files.readString(release).matches("(?s).*JAVA_VERSION=\"(11|17|21)\\..*")) {
                return jdk.toPath();
            }
        }
        return abort("No older JDK is installed");
    }

    private static Path location(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
