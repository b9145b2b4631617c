package org.cruller.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadFileTest {
    @Test
    void shouldReadAFileAsWindowsSavesIt() throws IOException {
        Workload workload = WorkloadFile.parse(
                "a.cl",
                "\uFEFF//! global 8  4 \r\n//! in byte 32 0 256\r\n//!\tout float 32\r\n//! tolerance 1e-5\r\n");

        assertThat(workload.global()).containsExactly(8L, 4L);
        assertThat(workload.tolerance()).isEqualTo(1e-5);
        assertThat(workload.arguments())
                .containsExactly(new Workload.Input(Element.BYTE, 32, 0, 256), new Workload.Output(Element.FLOAT, 32));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "out int | a.cl:2: 'out int' is none of",
                "out long 4 | a.cl:2: 'long' is not byte",
                "out int 1e12 | a.cl:2: '1e12' is not a whole number from 1 to",
                "value float 1,5 | a.cl:2: '1,5' is not a number",
                "local 4 | needs a '//! global' line and one '//! out' line"
            })
    void shouldNameWhatIsWrong(String line, String cause) {
        assertThatIOException()
                .isThrownBy(() -> WorkloadFile.parse("a.cl", "//! global 4\n//! " + line))
                .withMessageContaining(cause);
    }

    @Test
    void shouldReadAllThatComeWithCruller() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("workloads"))) {
            List<Path> workloads = files.filter(Files::isRegularFile).toList();
            assertThat(workloads).isNotEmpty();
            for (Path file : workloads) {
                assertThat(WorkloadFile.read(file).source()).contains("void run(");
            }
        }
    }
}
