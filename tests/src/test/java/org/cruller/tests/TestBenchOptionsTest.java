package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's options for seeing, breaking and serving a device, on C programs. */
class TestBenchOptionsTest {
    @Test
    void shouldLogSaveAndFailABatch(@TempDir Path folder) {
        Path log = folder.resolve("driver log");
        Path batches = folder.resolve("saved batches");
        ProcessBuilder command = Run.command(Run.LAUNCHER, "run", "--log-driver=" + log, "--dump-batches", batches);
        command.command().addAll(List.of("--fault", "eintr=1", "--fault", "hang=1ms", "--"));
        command.command().add(CClient.build("barriers").toString());

        Run run = Run.of(command);

        assertThat(run.status()).isNotZero();
        assertThat(run.err()).contains("the device was reset: by an injected fault, the GPU hung");
        assertThat(log).content().contains("= -EINTR", "gpgpu#1.sync() = EXECUTION_FAILED");
        assertThat(Run.cruller("batch", batches.resolve("000001.batch")).cleanOutput())
                .contains("\nGPGPU_WALKER at ", "\n  BINDING_TABLE at ");
    }

    @Test
    void shouldRunAProgramOnAServer(@TempDir Path folder) throws IOException {
        ProcessBuilder serve = Run.command(Run.LAUNCHER, "serve", "--listen", "localhost:0");
        serve.environment().put("XDG_CONFIG_HOME", folder.toString());
        Process server = serve.redirectErrorStream(true).start();
        try {
            String greeting = server.inputReader().readLine();
            assertThat(greeting).endsWith("with the token in " + folder.resolve("cruller/token"));
            String address = greeting.split(" ", -1)[2];
            ProcessBuilder client = Run.command(Run.LAUNCHER, "run", "--remote", address, CClient.build("odd_text"));
            // Its headers lie in a folder that the server knows nothing of.
            client.directory(Files.createDirectory(folder.resolve("client")).toFile());
            assertThat(Run.of(client).err()).contains("the token is missing or wrong");

            client.environment().put("XDG_CONFIG_HOME", folder.toString());
            Run.of(client).cleanOutput();
        } finally {
            server.destroy();
        }
    }
}
