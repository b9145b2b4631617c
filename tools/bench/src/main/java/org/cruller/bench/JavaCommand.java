package org.cruller.bench;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** Hands over to JMH. */
@Command(name = "java", description = "Runs the JMH benchmarks of the Java API.")
final class JavaCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ARGUMENT", description = "For JMH, after --, as in: -- Launch -p tool=NONE,TIMER")
    private List<String> arguments = List.of();

    @Override
    public Integer call() throws IOException {
        org.openjdk.jmh.Main.main(arguments.toArray(new String[0]));
        return ExitCode.OK;
    }
}
