package org.cruller.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The folder of ICD files that {@code install} and {@code uninstall} change. The options exclude each other. */
final class VendorsFolder {
    static final Path SYSTEM = Path.of("/etc/OpenCL/vendors");
    static final String ICD_FILE = "cruller.icd";

    @Option(names = "--user", description = "For you alone, in a folder that OCL_ICD_VENDORS must then name.")
    boolean isUsers;

    @Option(names = "--vendors", paramLabel = "DIR", description = "In this folder, not in /etc/OpenCL/vendors.")
    @Nullable
    Path chosen;

    Path path() {
        if (!isUsers) {
            return chosen == null ? SYSTEM : chosen.toAbsolutePath();
        }
        String settings = System.getenv().getOrDefault("XDG_CONFIG_HOME", "");
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        return Path.of(settings.isEmpty() ? home + "/.config" : settings, "cruller/vendors")
                .toAbsolutePath();
    }

    Path icdFile() {
        return path().resolve(ICD_FILE);
    }
}
