package org.cruller.backend.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ToolchainTest {
    private static final Duration LIMIT = Duration.ofMinutes(1);
    private static final List<String> PREPROCESS = List.of("clang", "-cc1", "-E", "-P");

    private final Toolchain toolchain = Toolchain.locate();

    @Test
    void shouldPassMoreThanAPipeHoldsThroughAPipeline() throws IOException {
        String text = "word\n".repeat(100_000);
        Child.Result result =
                toolchain.startPipeline(List.of(PREPROCESS, PREPROCESS)).finish(text.getBytes(UTF_8), LIMIT);
        assertEquals(0, result.status());
        assertEquals(text, new String(result.output(), UTF_8));
    }

    @Test
    void shouldReportAFailureEarlyInAPipeline() throws IOException {
        Child.Result result =
                toolchain.startPipeline(List.of(PREPROCESS, PREPROCESS)).finish("#error no\n".getBytes(UTF_8), LIMIT);
        assertEquals(1, result.status());
        assertTrue(result.errors().contains("error: no"), result.errors());
    }

    @Test
    void shouldStopAToolThatTakesTooMuchMemory() throws IOException {
        // Each level doubles the argument, which the preprocessor holds whole.
        String bomb = "#define TWICE(x) x x\n" + "TWICE(".repeat(40) + "1" + ")".repeat(40);
        Child child = toolchain.startPipeline(List.of(PREPROCESS));

        IOException failure =
                assertThrows(IOException.class, () -> child.finish(bomb.getBytes(UTF_8), LIMIT, 200 << 20));
        assertEquals("clang took more than 200 MiB of memory", failure.getMessage());
    }

    @Test
    void shouldFinishThoughAnotherProcessHoldsTheInputOpen() throws IOException {
        Child child = toolchain.startPipeline(List.of(PREPROCESS, PREPROCESS));

        // As a child of the host would.
        try (OutputStream _ = new FileOutputStream("/proc/" + child.firstProcessId() + "/fd/0")) {
            assertEquals(
                    "word\n",
                    new String(child.finish("word".getBytes(UTF_8), LIMIT).output(), UTF_8));
        }
    }

    @Test
    void shouldNameAToolThatIsMissing() {
        IOException failure = assertThrows(IOException.class, () -> toolchain.start("absent", List.of()));
        assertTrue(failure.getMessage().contains(toolchain.tool("absent").toString()), failure.getMessage());
    }
}
