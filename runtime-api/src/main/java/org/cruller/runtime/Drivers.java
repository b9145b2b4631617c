package org.cruller.runtime;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.cruller.backend.toolchain.Origin;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverProvider;
import org.cruller.runtime.driver.DriverWrapper;
import org.jspecify.annotations.Nullable;

/** Finds the driver that the variables ask for, and puts the user's wrappers around it. */
final class Drivers {
    private static final String CLASS_PATH = "CRULLER_CLASS_PATH";

    /** It lies apart from the other jars, so that a run which does not use it never opens it. */
    private static final String REMOTE_JAR = "remote/cruller-remote.jar";

    private Drivers() {}

    /** Takes the provider from the class path unless one is {@code chosen}. */
    static Driver open(@Nullable DriverProvider chosen, Map<String, String> environment) {
        try {
            ClassLoader loader = loader(environment);
            DriverProvider provider = chosen != null ? chosen : find(loader, environment);
            if (provider != null) {
                return DriverWrapper.applyAll(provider.open(environment), loader, environment);
            }
        } catch (Throwable e) {
            throw new OpenClException(ErrorCode.DEVICE_NOT_AVAILABLE, "The device did not open: " + e.getMessage(), e);
        }
        throw new OpenClException(
                ErrorCode.DEVICE_NOT_FOUND,
                "No driver is on the class path: add org.cruller:cruller-"
                        + (DriverProvider.asksForRemote(environment) ? "remote" : "emulator"));
    }

    private static @Nullable DriverProvider find(ClassLoader loader, Map<String, String> environment) {
        for (DriverProvider provider : ServiceLoader.load(DriverProvider.class, loader)) {
            if (provider.isRemote() == DriverProvider.asksForRemote(environment)) {
                return provider;
            }
        }
        return null;
    }

    /** A thread that a C host attached has no context class loader, so services are found through our own. */
    private static ClassLoader loader(Map<String, String> environment) throws IOException {
        List<URL> more = new ArrayList<>();
        for (String entry : environment.getOrDefault(CLASS_PATH, "").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty()) {
                if (!new File(entry).exists()) {
                    throw new IOException(CLASS_PATH + " names " + entry + ", which does not exist");
                }
                more.add(new File(entry).toURI().toURL());
            }
        }
        if (DriverProvider.asksForRemote(environment)) {
            more.add(Origin.of(Drivers.class).resolveSibling(REMOTE_JAR).toUri().toURL());
        }
        ClassLoader own = Drivers.class.getClassLoader();
        return more.isEmpty() ? own : new URLClassLoader(more.toArray(new URL[0]), own);
    }
}
