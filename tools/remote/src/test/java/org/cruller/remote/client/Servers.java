package org.cruller.remote.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.cruller.remote.protocol.Endpoints;
import org.cruller.remote.server.Server;
import org.cruller.remote.server.Settings;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Event;
import org.cruller.runtime.NdRange;

/** Servers on a free port of the loopback address, and what their clients run. */
final class Servers {
    static final String TOKEN = "a token for tests";
    static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    static final String ADD = "kernel void run(global int *p, int n) { p[get_global_id(0)] += n; }";
    static final String ENDLESS = "kernel void run(global int *p, int n) { for (;;) {} }";

    private Servers() {}

    static Server start() {
        return start(new Settings(LOOPBACK, TOKEN, null, 1L << 30, Duration.ofHours(1), 64, System.getenv()));
    }

    static Server start(Settings settings) {
        try {
            return new Server(settings, _ -> {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The variables of a client, with more as names and values in turn. */
    static Map<String, String> clientOf(Server server, String... more) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("CRULLER_REMOTE", Endpoints.show(server.address()));
        environment.put("CRULLER_REMOTE_TOKEN", TOKEN);
        for (int i = 0; i < more.length; i += 2) {
            environment.put(more[i], more[i + 1]);
        }
        return environment;
    }

    static Event launch(CommandQueue queue, String source, Buffer buffer, int n) {
        return queue.enqueue(
                queue.context().buildProgram(source).createKernel("run").setArguments(buffer, n),
                NdRange.of(buffer.size() / Integer.BYTES));
    }

    static int[] ints(CommandQueue queue, Buffer buffer) {
        int[] values = new int[(int) (buffer.size() / Integer.BYTES)];
        queue.read(buffer, values);
        return values;
    }
}
