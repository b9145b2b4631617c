package org.cruller.cli;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.cruller.emulator.fault.Quantities;
import org.cruller.remote.protocol.Endpoints;
import org.cruller.remote.protocol.Tokens;
import org.cruller.remote.server.Server;
import org.cruller.remote.server.Settings;
import org.cruller.remote.server.TokenFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs a server until the process is ended. */
@Command(
        name = "serve",
        sortOptions = false,
        showDefaultValues = true,
        description = "Gives each client of 'cruller run --remote' an emulated device on this machine.")
final class ServeCommand implements Callable<Integer> {
    @Option(names = "--listen", paramLabel = "HOST:PORT", description = "Any but a loopback address needs TLS.")
    String address = "localhost:7409";

    @Option(names = "--certificate", paramLabel = "PEM", description = "The certificate chain for TLS.")
    @Nullable
    File certificate;

    @Option(names = "--key", paramLabel = "PEM", description = "Its private key, in PKCS #8.")
    @Nullable
    File key;

    @Option(names = "--memory-quota", paramLabel = "SIZE", description = "For each client's buffers.")
    String memory = "4G";

    @Option(names = "--time-quota", paramLabel = "SECONDS", description = "For all of each client's kernels.")
    String time = "3600";

    @Option(names = "--max-clients", paramLabel = "N", description = "How many may be connected at once.")
    int maxClients = 64;

    @Option(names = "--no-token", description = "Let in every user of this machine. Only on loopback.")
    boolean hasNoToken;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        Map<String, String> environment = System.getenv();
        try (Server server = new Server(settings(environment), line -> System.err.println("cruller: " + line))) {
            boolean isInVariable =
                    !environment.getOrDefault(Tokens.VARIABLE, "").isBlank();
            Object place = isInVariable ? Tokens.VARIABLE : Tokens.file(environment);
            System.out.println("Serving on " + Endpoints.show(server.address())
                    + (hasNoToken ? " with no token" : " with the token in " + place));
            server.awaitClose();
        }
        return ExitCode.OK;
    }

    private Settings settings(Map<String, String> environment) throws IOException {
        if ((certificate == null) != (key == null)) {
            throw new ParameterException(spec.commandLine(), "--certificate and --key go together");
        }
        try {
            return new Settings(
                    Endpoints.parse(address),
                    hasNoToken ? "" : TokenFile.findOrCreate(environment),
                    certificate == null || key == null ? null : new Settings.Identity(certificate, key),
                    Quantities.size(memory),
                    Quantities.time(time),
                    maxClients,
                    environment);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()), e);
        }
    }
}
