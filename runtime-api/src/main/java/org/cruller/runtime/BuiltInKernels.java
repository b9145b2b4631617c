package org.cruller.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;

/** The kernels that come with the device. They are built like any source, and so cached by a digest of their text. */
public final class BuiltInKernels {
    public static final String QUERY_TIMESTAMPS = "QueryKernelTimestamps";
    public static final String QUERY_TIMESTAMPS_WITH_OFFSETS = "QueryKernelTimestampsWithOffsets";
    public static final List<String> NAMES = List.of(QUERY_TIMESTAMPS, QUERY_TIMESTAMPS_WITH_OFFSETS);

    private BuiltInKernels() {}

    static CompiledProgram build(Device device, List<String> names) {
        if (names.isEmpty() || !NAMES.containsAll(names)) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE, "The device has the built-in kernels " + NAMES + ", not " + names);
        }
        try (InputStream source = requireNonNull(BuiltInKernels.class.getResourceAsStream("built_in_kernels.cl"))) {
            String options = "-DWITH_" + String.join(" -DWITH_", names);
            return device.compiler().build(new String(source.readAllBytes(), UTF_8), options);
        } catch (BuildException | IOException e) {
            throw OpenClException.from("Building the built-in kernels", e);
        }
    }
}
