package org.cruller.perf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Set;
import org.cruller.perf.LineSelection.Choice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineSelectionTest {
    @Test
    void shouldGiveEachKernelItsOwnChoice() {
        LineSelection selection = LineSelection.parse("saxpy:2:3,5,9; scan : 3 : ;bare;off:0;*:1:4,\r\n");

        assertThat(selection.of("saxpy")).isEqualTo(new Choice(2, Set.of(3, 5, 9)));
        assertThat(selection.of("scan")).isEqualTo(new Choice(3, Set.of()));
        assertThat(selection.of("bare")).isEqualTo(new Choice(2, Set.of()));
        assertThat(selection.of("off")).isNull();
        assertThat(selection.of("unnamed")).isEqualTo(new Choice(1, Set.of(4)));
        assertThat(LineSelection.parse("saxpy").of("sax")).isNull();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                ":1 | is not KERNEL:MODE:LINES",
                "k:1:2:3 | is not KERNEL:MODE:LINES",
                "k:4 | the mode must be",
                "k:1:0 | a line must be",
                "k:1:3-5 | a line must be",
                "k:1:99999999999 | a line must be",
                "k;k:1 | named twice"
            })
    void shouldNameWhatIsWrong(String text, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LineSelection.parse(text))
                .withMessageContaining(cause);
    }
}
