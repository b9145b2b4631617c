package org.cruller.remote.protocol;

import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Addresses as users type them. */
public final class Endpoints {
    private static final Pattern ENDPOINT = Pattern.compile("(?:\\[([^]]+)]|([^:\\[\\]/ ]+)):(\\d{1,5})");

    private Endpoints() {}

    /** Reads {@code HOST:PORT} or {@code [IPV6]:PORT}, and looks the host up. */
    public static InetSocketAddress parse(String text) {
        Matcher endpoint = ENDPOINT.matcher(text.strip());
        if (!endpoint.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not HOST:PORT, such as localhost:7409");
        }
        String host = endpoint.group(1) != null ? endpoint.group(1) : endpoint.group(2);
        InetSocketAddress address = new InetSocketAddress(host, Integer.parseInt(endpoint.group(3)));
        if (address.isUnresolved()) {
            throw new IllegalArgumentException("the host '" + host + "' is not known");
        }
        return address;
    }

    public static String show(InetSocketAddress address) {
        String host = address.getHostString();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    }
}
