package org.cruller.cli;

import java.io.IOException;
import org.cruller.backend.exec.KernelException;
import org.cruller.bench.BenchCommand;
import org.cruller.runtime.OpenClException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code cruller} command. */
@Command(
        name = "cruller",
        description = "OpenCL on an emulated Intel GPU.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        subcommands = {
            DemoCommand.class,
            RunHelp.class,
            I915Help.class,
            CompileCommand.class,
            BatchCommand.class,
            BenchCommand.class,
            ServeCommand.class,
            HelpCommand.class
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler(Main::explain)
                .execute(arguments));
    }

    /** What the user can mend gets its message alone. Anything else is our own fault, and keeps its stack trace. */
    private static int explain(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof OpenClException
                || failure instanceof KernelException
                || failure instanceof IOException)) {
            throw failure;
        }
        command.getErr().println("cruller: " + failure.getMessage());
        return CommandLine.ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Cruller " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
