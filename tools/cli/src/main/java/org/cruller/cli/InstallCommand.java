package org.cruller.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.Callable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** Writes the ICD file that points loaders to this copy of Cruller. */
@Command(
        name = "install",
        description = "Registers this copy with the OpenCL loader, so that programs find it without 'cruller run'.")
final class InstallCommand implements Callable<Integer> {
    @ArgGroup
    VendorsFolder folder = new VendorsFolder();

    @Override
    public Integer call() throws IOException {
        try {
            writeIcdFile();
        } catch (AccessDeniedException e) {
            throw folder.isUsers
                    ? e
                    : new IOException("you may not write to " + folder.path() + "; use sudo, or --user", e);
        }
        System.out.println("Registered Cruller in " + folder.icdFile());
        if (folder.isUsers) {
            linkTheSystemsPlatforms();
            System.out.println("Loaders read that folder only if told to, so add this to your shell's profile:");
            System.out.println(
                    "export OCL_ICD_VENDORS='" + folder.path().toString().replace("'", "'\\''") + "'");
        }
        return ExitCode.OK;
    }

    private void writeIcdFile() throws IOException {
        Files.createDirectories(folder.path());
        // An older one may be a link, whose target is not ours to change.
        Files.deleteIfExists(folder.icdFile());
        Files.writeString(folder.icdFile(), HomeCommand.home().resolve("opencl/libcruller.so") + "\n");
        Files.setPosixFilePermissions(folder.icdFile(), PosixFilePermissions.fromString("rw-r--r--"));
    }

    /** OCL_ICD_VENDORS replaces the system's folder, whose platforms would otherwise vanish. */
    private void linkTheSystemsPlatforms() throws IOException {
        if (!Files.isDirectory(VendorsFolder.SYSTEM)) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(VendorsFolder.SYSTEM, "*.icd")) {
            for (Path file : files) {
                Path link = folder.path().resolve(file.getFileName());
                if (!Files.exists(link, NOFOLLOW_LINKS)) {
                    Files.createSymbolicLink(link, file);
                }
            }
        }
    }
}
