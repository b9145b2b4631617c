package org.cruller.perf;

import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.profiling.Point;
import org.cruller.backend.profiling.ThreadLog;

/** Beignet's format for threads' logs: a box for each, here followed by the line that each timestamp belongs to. */
final class LogText {
    private static final int STAMPS_PER_ROW = 3;

    /** The id of the unit that starts compute threads. */
    private static final int THREAD_SPAWNER = 7;

    private final Formatter out = new Formatter(Locale.ROOT);
    private final List<Point> points;

    private LogText(List<Point> points) {
        this.points = points;
    }

    static String total(long threads) {
        return "Total log number is " + threads + "\n";
    }

    static String boxes(String kernel, LaunchLogs launch) {
        LogText text = new LogText(launch.points());
        List<ThreadLog> logs = launch.logs();
        long origin = logs.stream().mapToLong(ThreadLog::prolog).min().orElse(0);
        for (int i = 0; i < logs.size(); i++) {
            text.heading(i, logs.get(i), origin);
            text.stamps(logs.get(i));
        }
        if (launch.threads() > logs.size()) {
            text.out.format(" (%d later threads left no log)\n", launch.threads() - logs.size());
        }
        text.legend(kernel);
        return text.out.toString();
    }

    private void heading(int number, ThreadLog log, long origin) {
        out.format(" ------------------------ Log %-6d -----------------------\n", number);
        out.format(" | fix functions id:%4d     simd: %4d   kernel id:    0  |\n", THREAD_SPAWNER, log.lanes());
        out.format(" | thread id:    0  EU id:%4d  sub slice id: 0 slice id 0 |\n", log.processor());
        out.format(
                " | dispatch Mask:%4x prolog:%10d  epilog:%10d |\n",
                log.dispatchMask(), log.prolog() - origin, log.epilog() - origin);
        out.format(" |");
        for (int d = 0; d < 3; d++) {
            out.format(
                    " global%c:%4d~%4d ",
                    "XYZ".charAt(d), log.firstId().get(d), log.lastId().get(d));
        }
        out.format("|\n");
    }

    private void stamps(ThreadLog log) {
        for (int row = 0; row < points.size(); row += STAMPS_PER_ROW) {
            out.format(" | ");
            for (int i = row; i < row + STAMPS_PER_ROW; i++) {
                if (i < points.size()) {
                    out.format(
                            " ts%-2d:%10d  |",
                            i, log.timestamps().get(points.get(i).number()));
                } else {
                    out.format("%18s|", "");
                }
            }
            out.format("\n");
        }
    }

    private void legend(String kernel) {
        out.format(" Points of kernel %s:\n", kernel);
        for (int i = 0; i < points.size(); i++) {
            SourceLine source = points.get(i).source();
            out.format("   ts%-2d: %s:%d\n", i, Console.printable(source.file()), source.line());
        }
    }
}
