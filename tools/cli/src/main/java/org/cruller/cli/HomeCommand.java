package org.cruller.cli;

import java.nio.file.Path;
import org.cruller.backend.toolchain.Origin;
import picocli.CommandLine.Command;

/** Tells builds and scripts where Cruller's files are. */
@Command(name = "home", description = "Prints the folder that holds Cruller's libraries, jars and header.")
final class HomeCommand implements Runnable {
    static Path home() {
        return Origin.of(HomeCommand.class).resolve("../..").normalize();
    }

    @Override
    public void run() {
        System.out.println(home());
    }
}
