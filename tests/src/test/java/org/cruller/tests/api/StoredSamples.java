package org.cruller.tests.api;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Program;

/** Makes one file of each kind that users store. Those of a released format are never made again. */
final class StoredSamples {
    static final Path ROOT = Path.of("src/test/stored");

    private StoredSamples() {}

    /** Needs Intel's compiler. */
    static void write(Path folder) throws IOException {
        String source = Files.readString(ROOT.resolve("sample.cl"));
        Files.createDirectories(folder);
        Files.deleteIfExists(folder.resolve("000001.batch"));
        try (Device device = open("CRULLER_DUMP_BATCHES", folder.toString());
                Device gen9 = open("CRULLER_GEN9", "1")) {
            Context context = device.createContext();
            Program object = context.createProgram(source);
            object.compile("", Map.of());
            Files.write(folder.resolve("object.bin"), object.binary());
            Files.write(
                    folder.resolve("program.bin"),
                    context.buildProgram(source, "-cl-std=CL2.0").binary());
            Files.write(
                    folder.resolve("gen9.bin"),
                    gen9.createContext().buildProgram(source).binary());
            scale(context.buildProgram(source));
        }
    }

    /** Has the program's kernel multiply 1, 2 and 3 by 7. */
    static int[] scale(Program program) {
        int[] values = {1, 2, 3};
        Buffer buffer = program.context().createBuffer(values);
        CommandQueue queue = program.context().createQueue();
        queue.enqueue(program.createKernel("scale").setArguments(buffer, 7), NdRange.of(values.length));
        queue.read(buffer, values);
        return values;
    }

    static Device open(String variable, String value) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put(variable, value);
        return Device.open(environment);
    }
}
