package org.cruller.emulator.watch;

import static java.util.stream.Collectors.joining;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.driver.Callback;
import org.cruller.runtime.driver.DeviceKernel;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.Interceptor;
import org.jspecify.annotations.Nullable;

/** Tells of each callback as it returns. A driver's objects are numbered by kind, in the order of their making. */
public final class WatchedCallbacks implements Interceptor {
    private final Consumer<Call> watcher;
    private final Wording wording;
    private final Map<Object, String> labels = new WeakHashMap<>();
    private final Map<Class<?>, Integer> made = new HashMap<>();

    public WatchedCallbacks(Consumer<Call> watcher, boolean isRepeatable) {
        this.watcher = watcher;
        wording = new Wording(isRepeatable);
    }

    @Override
    public @Nullable Object intercept(Callback callback) {
        Map<String, String> arguments = new LinkedHashMap<>();
        Parameter[] parameters = callback.method().getParameters();
        for (int i = 0; i < parameters.length; i++) {
            String name = parameters[i].getName();
            arguments.put(
                    name,
                    show(name, parameters[i].getType(), callback.arguments().get(i)));
        }
        String target = label(callback.table(), callback.target());
        long start = System.nanoTime();
        Object result;
        try {
            result = callback.proceed();
        } catch (RuntimeException | Error thrown) {
            String failure = thrown instanceof DriverException known
                    ? known.reason() + " " + quote(String.valueOf(known.getMessage()))
                    : quote(thrown.toString());
            watcher.accept(new Call(callback.name(), target, arguments, failure, true, start, System.nanoTime()));
            throw thrown;
        }
        long end = System.nanoTime();
        Class<?> type = callback.method().getReturnType();
        String shown = type == void.class ? "" : show(callback.method().getName(), type, result);
        watcher.accept(new Call(callback.name(), target, arguments, shown, false, start, end));
        return result;
    }

    /** {@code name} is that of the parameter, or of the callback for its result. */
    private String show(String name, Class<?> type, @Nullable Object value) {
        String meaning = name.toLowerCase(Locale.ROOT);
        return switch (value) {
            case null -> "null";
            case Boolean flag -> flag.toString();
            case String text -> quote(text);
            case Object _ when meaning.contains("time") -> wording.time(value);
            case Object _ when Callback.isTable(type) -> label(type, value);
            case DeviceKernel kernel -> quote(kernel.info().name());
            case MemorySegment memory ->
                memory.byteSize() + " bytes"
                        + (memory.isNative() && !wording.isRepeatable()
                                ? " at " + wording.address(memory.address())
                                : "");
            case Long number -> meaning.contains("address") ? wording.address(number) : wording.number(number);
            case Size3 size -> "(" + size.x() + ", " + size.y() + ", " + size.z() + ")";
            case List<?> list ->
                list.stream().map(item -> show(name, Object.class, item)).collect(joining(", ", "[", "]"));
            default -> labelOrText(value);
        };
    }

    private synchronized String labelOrText(Object value) {
        return labels.getOrDefault(value, value.toString());
    }

    private synchronized String label(Class<?> table, Object object) {
        if (table == Driver.class) {
            return "driver";
        }
        String kind = table.getSimpleName().replace("Driver", "").toLowerCase(Locale.ROOT);
        return labels.computeIfAbsent(object, _ -> kind + "#" + made.merge(table, 1, Integer::sum));
    }

    private static String quote(String text) {
        return '"' + text.replaceAll("[\\\\\"]", "\\\\$0").replaceAll("\\p{Cntrl}", " ") + '"';
    }
}
