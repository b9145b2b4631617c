package org.cruller.perf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.profiling.Point;
import org.cruller.backend.profiling.ThreadLog;
import org.junit.jupiter.api.Test;

class LineTextTest {
    @Test
    void shouldPrintBeignetsFormats() {
        ThreadLog log = new ThreadLog(16, 5, 0xffff, 5000, 5900, Size3.ZERO, new Size3(15, 0, 0), List.of(7L, 40L, 0L));
        List<Point> points = List.of(
                new Point(1, new SourceLine("<source>", 2), 0, Point.NO_LOOP),
                new Point(2, new SourceLine("a.h", 1), 2, Point.NO_LOOP));
        List<LineProfile> lines = List.of(
                new LineProfile("<source>", 2, 840, 0.84, 4, 48, 0.75), new LineProfile("a.h", 1, 0, 0, 0, 0, 0));

        KernelProfile profile = new KernelProfile(
                "k", "-DN=4", "{\r\n\t%s\033[2J\r\n", 3, 4, 1000, lines, new LaunchLogs(4, points, List.of(log)));

        assertThat(profile.report()).isEqualTo("""
                Profile of kernel k, built with -DN=4
                Total log number is 4
                Line        2:    Timestamp:       210  Thread Exec:4     Time:  84.0%  Active:  75.0%  Work-items: 48
                Line        1:    Timestamp:         0  Thread Exec:0     Time:   0.0%  Active:      -  Work-items: 0  File: a.h
                Format: Average Timestamp  Exec number Source
                                             |{
                TS:      210  Num:   4 ----> |\t%s [2J
                 ------------------------ Log 0      -----------------------
                 | fix functions id:   7     simd:   16   kernel id:    0  |
                 | thread id:    0  EU id:   5  sub slice id: 0 slice id 0 |
                 | dispatch Mask:ffff prolog:         0  epilog:       900 |
                 | globalX:   0~  15  globalY:   0~   0  globalZ:   0~   0 |
                 |  ts0 :        40  | ts1 :         0  |                  |
                 (3 later threads left no log)
                 Points of kernel k:
                   ts0 : <source>:2
                   ts1 : a.h:1

                """);
    }
}
