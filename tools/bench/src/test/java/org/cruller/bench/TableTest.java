package org.cruller.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
    @Test
    void shouldCompareBestTimesAndLeaveOutFailures() {
        Table table = new Table(
                "Kernel",
                1000,
                List.of(new Table.Column("Ours", false), new Table.Column("A", true), new Table.Column("B", true)));
        double[][] rounds = {{2000, 8000, Table.FAILED}, {1000, 9000, 500}};
        for (int column = 0; column < 3; column++) {
            table.record("first", column, rounds[0][column]);
            table.record("first", column, rounds[1][column]);
            table.record("second", column, 4000 << column);
        }

        assertThat(table.format()).isEqualTo("""

                Kernel                      Ours       A       B   Best peer / Cruller
                first                       1.00    8.00       -                 8.00x
                second                      4.00    8.00   16.00                 2.00x
                Geometric mean, relative   1.00x   4.00x   4.00x                 4.00x
                """);
    }
}
