package org.cruller.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** Prints the script that completes commands and options in a shell. */
@Command(
        name = "completion",
        description = {
            "Prints a script that makes bash or zsh complete commands and options.",
            "To use it: source <(cruller completion)"
        })
final class CompletionCommand implements Runnable {
    @Override
    public void run() {
        System.out.print(AutoComplete.bash("cruller", Main.commandLine()));
    }
}
