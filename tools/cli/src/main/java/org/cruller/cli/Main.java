package org.cruller.cli;

import org.cruller.bench.BenchCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The {@code cruller} command. */
@Command(
        name = "cruller",
        description = {"OpenCL on an emulated Intel GPU.", "Try 'cruller demo', or 'cruller run -- PROGRAM'."},
        mixinStandardHelpOptions = true,
        sortOptions = false,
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
            InstallCommand.class,
            UninstallCommand.class,
            HomeCommand.class,
            CompletionCommand.class,
            HelpCommand.class
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    /** All commands and their options. */
    public static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(Explanations::ofMisuse)
                .setExecutionExceptionHandler(Explanations::ofFailure);
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Cruller " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
