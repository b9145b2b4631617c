package org.cruller.remote.client;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.util.Map;
import org.cruller.emulator.TestBench;
import org.cruller.emulator.fault.Fault;
import org.cruller.emulator.fault.FaultSpec;
import org.cruller.emulator.fault.Quantities;
import org.cruller.remote.protocol.Endpoints;
import org.cruller.remote.protocol.Frames;
import org.cruller.remote.protocol.Reply;
import org.cruller.remote.protocol.Request;
import org.cruller.remote.protocol.Tokens;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.DriverException.Reason;
import org.cruller.runtime.driver.DriverProvider;

/** Opens a device on the server that {@code CRULLER_REMOTE} names. */
public final class RemoteProvider implements DriverProvider {
    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public Driver open(Map<String, String> environment) {
        String server = environment.getOrDefault("CRULLER_REMOTE", "").strip();
        try {
            refuseWhatNeedsTheNode(environment);
            TestBench bench = TestBench.fromEnvironment(environment);
            String timeout = environment.getOrDefault("CRULLER_TIMEOUT", "");
            long timeoutNanos = timeout.isBlank() ? 0 : Quantities.time(timeout).toNanos();
            String token = Tokens.find(environment);
            InetSocketAddress address = Endpoints.parse(server);
            Link link = Link.connect(address, environment.getOrDefault("CRULLER_REMOTE_CERTIFICATE", ""));
            return bench.wrap(open(link, server, token, timeoutNanos));
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new DriverException(Reason.DEVICE_LOST, "cannot use the server " + server + ": " + e.getMessage());
        }
    }

    static Driver open(Link link, String server, String token, long timeoutNanos) throws IOException {
        try {
            if (!(link.receive() instanceof Reply.Greeting greeting) || greeting.magic() != Frames.MAGIC) {
                throw new IOException("it is no Cruller server");
            }
            if (greeting.version() != Frames.VERSION) {
                throw new IOException("it speaks version " + greeting.version()
                        + " of the protocol, and this release version " + Frames.VERSION);
            }
            if (greeting.challenge().byteSize() != Tokens.CHALLENGE_BYTES) {
                throw new IOException("its greeting is malformed");
            }
            MemorySegment proof = MemorySegment.ofArray(Tokens.proof(greeting.challenge(), token));
            Connection connection = new Connection(link, server);
            Reply.Opened opened = connection.call(new Request.Open(proof, timeoutNanos), Reply.Opened.class);
            connection.watch();
            return new RemoteDriver(connection, opened.info());
        } catch (IOException | RuntimeException e) {
            link.close();
            throw e;
        }
    }

    private static void refuseWhatNeedsTheNode(Map<String, String> environment) {
        if ("1".equals(environment.get("CRULLER_CHECK"))) {
            throw new IllegalArgumentException("--check works only on a local device");
        }
        if (!environment.getOrDefault("CRULLER_DUMP_BATCHES", "").isBlank()) {
            throw new IllegalArgumentException(
                    "batches exist only there, so set CRULLER_DUMP_BATCHES for 'cruller serve'");
        }
        for (Fault fault : FaultSpec.parse(environment.getOrDefault("CRULLER_FAULT", ""))) {
            if (!(fault instanceof Fault.Fail fail && fail.isOfCallbacks())) {
                throw new IllegalArgumentException(
                        "a client can fail only callbacks; set CRULLER_FAULT for 'cruller serve' to have the other faults");
            }
        }
    }
}
