package org.cruller.cli;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** Removes what {@link InstallCommand} made, and nothing else. */
@Command(name = "uninstall", description = "Undoes 'cruller install', if it is given the same options.")
final class UninstallCommand implements Callable<Integer> {
    @ArgGroup
    VendorsFolder folder = new VendorsFolder();

    @Override
    public Integer call() throws IOException {
        if (!Files.deleteIfExists(folder.icdFile())) {
            System.out.println("Cruller is not registered in " + folder.path());
            return ExitCode.OK;
        }
        System.out.println("Removed " + folder.icdFile());
        if (folder.isUsers) {
            removeLinksToTheSystemsPlatforms();
            System.out.println("Now take OCL_ICD_VENDORS out of your shell's profile.");
        }
        return ExitCode.OK;
    }

    private void removeLinksToTheSystemsPlatforms() throws IOException {
        try (DirectoryStream<Path> links = Files.newDirectoryStream(folder.path(), Files::isSymbolicLink)) {
            for (Path link : links) {
                if (Files.readSymbolicLink(link).startsWith(VendorsFolder.SYSTEM)) {
                    Files.delete(link);
                }
            }
        }
        // This leaves a folder that the user has put other files in.
        folder.path().toFile().delete();
    }
}
