package org.cruller.backend.builtins;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.cruller.backend.frontend.LlvmModule;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Type;
import org.jspecify.annotations.Nullable;

/** The built-ins in OpenCL C, as the build compiled them. Each is read when a kernel first calls it. Thread-safe. */
final class CompiledLibrary {
    private static final String PREFIX = "cl_";

    private final Map<String, LlvmModule> modules = new HashMap<>();
    private final Map<String, Function> functions = new HashMap<>();

    /** The module of the functions on that type of reals. */
    static String moduleOf(Type type) {
        return switch (type.element().bits()) {
            case 16 -> "half";
            case 32 -> "float";
            default -> "double";
        };
    }

    Function get(String module, String name) {
        return requireNonNull(find(module, name), name);
    }

    /** The function is shared, and must not be changed. */
    synchronized @Nullable Function find(String module, String name) {
        String key = module + "." + name;
        if (!functions.containsKey(key)) {
            functions.put(key, module(module).function(PREFIX + name));
        }
        return functions.get(key);
    }

    private LlvmModule module(String name) {
        LlvmModule module = modules.get(name);
        if (module == null) {
            try (InputStream in = requireNonNull(CompiledLibrary.class.getResourceAsStream(name + ".ll"), name)) {
                module = new LlvmModule(new String(in.readAllBytes(), ISO_8859_1));
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot read the built-in functions in " + name + ".ll", e);
            }
            modules.put(name, module);
        }
        return module;
    }
}
