package org.cruller.backend.ir;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One translation unit. Its globals are those that its functions use. */
public final class Unit {
    private final Map<String, Function> functions = new LinkedHashMap<>();
    private final Map<String, ProfilingInfo> profilingByName;

    public Unit() {
        this(Map.of());
    }

    /** A unit whose functions of these names are to be profiled. */
    public Unit(Map<String, ProfilingInfo> profilingByName) {
        this.profilingByName = profilingByName;
    }

    public void add(Function function) {
        function.setProfiling(profilingByName.get(function.name()));
        functions.put(function.name(), function);
    }

    public @Nullable Function function(String name) {
        return functions.get(name);
    }

    /** The defined functions, in source order. */
    public List<Function> functions() {
        return List.copyOf(functions.values());
    }

    public List<Function> kernels() {
        return functions.values().stream().filter(Function::isKernel).toList();
    }
}
