package org.cruller.backend.toolchain;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;

/** Finds the files that are installed beside a class. */
public final class Origin {
    private Origin() {}

    /** The jar or folder that holds a top-level class. */
    public static Path of(Class<?> type) {
        try {
            // A class from the AOT cache names the jar that it was trained from, which may since have moved.
            URL file = type.getResource(type.getSimpleName() + ".class");
            URL holder = file != null && file.openConnection() instanceof JarURLConnection entry
                    ? entry.getJarFileURL()
                    : type.getProtectionDomain().getCodeSource().getLocation();
            return Path.of(holder.toURI());
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("Cannot tell where " + type.getName() + " was loaded from", e);
        }
    }
}
