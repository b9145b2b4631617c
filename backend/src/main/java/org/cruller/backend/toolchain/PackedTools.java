package org.cruller.backend.toolchain;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.cruller.backend.cache.DiskCache;

/** The tools as a Maven project has them: in LLVM's jar and the backend's, from where no program can run. */
final class PackedTools {
    private static final String LLVM = "/org/bytedeco/llvm/linux-x86_64/";

    /** Each file's resource. The build unpacks the same files, and a test compares the two. */
    private static final Map<String, String> FILES = new TreeMap<>(Map.of(
            "clang", LLVM + "clang",
            "lld", LLVM + "lld",
            "llvm-as", LLVM + "llvm-as",
            "libLLVM.so.20.1", LLVM + "libLLVM.so",
            "libclang-cpp.so.20.1", LLVM + "libclang-cpp.so",
            "opencl-c-base.h", LLVM + "lib/clang/20/include/opencl-c-base.h",
            "cruller-null-handles.h", "cruller-null-handles.h",
            "cruller-sub-groups.h", "cruller-sub-groups.h"));

    private PackedTools() {}

    /** Their folder, which the first call makes: in the cache, or if that will not do, among temporary files. */
    static synchronized Path unpack(Map<String, String> environment) throws IOException {
        String name = "llvm-" + Integer.toHexString(fingerprint());
        try {
            return unpackTo(DiskCache.fromEnvironment(environment).placeFor(name));
        } catch (IOException unusable) {
            String spare = System.getProperty("java.io.tmpdir") + "/cruller-" + System.getProperty("user.name");
            return unpackTo(DiskCache.fromEnvironment(Map.of("CRULLER_CACHE_DIR", spare))
                    .placeFor(name));
        }
    }

    /** A folder appears whole or not at all, so processes may race. */
    private static Path unpackTo(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return folder;
        }
        Path partial = Files.createTempDirectory(folder.getParent(), "partial-llvm-");
        try {
            for (String name : FILES.keySet()) {
                try (InputStream content = resource(name).openStream()) {
                    Files.copy(content, partial.resolve(name));
                }
                partial.resolve(name).toFile().setExecutable(true);
            }
            Files.move(partial, folder, ATOMIC_MOVE);
        } catch (IOException e) {
            FILES.keySet().forEach(name -> partial.resolve(name).toFile().delete());
            Files.delete(partial);
            if (!Files.isDirectory(folder)) {
                throw e;
            }
        }
        return folder;
    }

    private static int fingerprint() throws IOException {
        int sum = 0;
        for (String name : FILES.keySet()) {
            sum = 31 * sum + resource(name).openConnection().getContentLength();
            if (name.endsWith(".h")) {
                try (InputStream text = resource(name).openStream()) {
                    sum += Arrays.hashCode(text.readAllBytes());
                }
            }
        }
        return sum;
    }

    private static URL resource(String name) throws IOException {
        URL found = PackedTools.class.getResource(requireNonNull(FILES.get(name)));
        if (found == null) {
            throw new IOException(name + " is not on the class path: add org.bytedeco:llvm for linux-x86_64");
        }
        return found;
    }
}
