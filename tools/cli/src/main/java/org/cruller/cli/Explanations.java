package org.cruller.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import org.cruller.backend.exec.KernelException;
import org.cruller.runtime.OpenClException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells the user why a command did not work, and gives the exit status. */
final class Explanations {
    private Explanations() {}

    /** The help is only pointed to, since it would bury the message. */
    static int ofMisuse(ParameterException misuse, String[] arguments) {
        CommandLine command = misuse.getCommandLine();
        if (arguments.length == 0) {
            command.usage(command.getErr());
            return ExitCode.USAGE;
        }
        command.getErr().println("cruller: " + misuse.getMessage());
        UnmatchedArgumentException.printSuggestions(misuse, command.getErr());
        command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    /** What the user can mend gets its message alone. Anything else is our own fault, and keeps its stack trace. */
    static int ofFailure(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        // The first three name only the file.
        String cause =
                switch (failure) {
                    case NoSuchFileException _ -> ": no such file or folder";
                    case AccessDeniedException _ -> ": permission denied";
                    case FileAlreadyExistsException _ -> ": a file is in the way";
                    case IOException _, OpenClException _, KernelException _ -> "";
                    default -> throw failure;
                };
        command.getErr().println("cruller: " + failure.getMessage() + cause);
        return ExitCode.SOFTWARE;
    }
}
