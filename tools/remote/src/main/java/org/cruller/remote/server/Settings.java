package org.cruller.remote.server;

import java.io.File;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a server listens, and what it allows each client.
 *
 * @param token empty to let in anyone who can connect
 * @param time for all of a client's kernels together
 * @param environment the variables that configure each client's device
 */
public record Settings(
        InetSocketAddress address,
        String token,
        @Nullable Identity identity,
        long memoryBytes,
        Duration time,
        int maxClients,
        Map<String, String> environment) {
    /** PEM files for TLS. The key is in PKCS #8, without a password. */
    public record Identity(File certificate, File key) {}

    public Settings {
        if (!address.getAddress().isLoopbackAddress() && (identity == null || token.isEmpty())) {
            throw new IllegalArgumentException(address.getHostString()
                    + " is not a loopback address, so it needs a token and TLS (--certificate and --key)");
        }
        if (maxClients < 1) {
            throw new IllegalArgumentException("a server takes at least 1 client");
        }
    }

    @Override
    public String toString() {
        return "Settings for " + address;
    }
}
