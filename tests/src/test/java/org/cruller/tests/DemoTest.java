package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DemoTest {
    @Test
    void shouldCheckAndTimeEveryExample() {
        String out = Run.cruller("demo").cleanOutput();

        assertThat(Run.ROOT.resolve("examples").toFile().list((_, name) -> name.endsWith(".cl")))
                .isNotEmpty()
                .allSatisfy(file -> {
                    String kernel = file.replace(".cl", "");
                    assertThat(out).containsPattern(kernel + " +ok\n").containsPattern(kernel + ".*\\d\\.\\d");
                });
    }
}
