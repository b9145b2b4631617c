package org.cruller.remote.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cruller.remote.client.Servers.LOOPBACK;
import static org.cruller.remote.client.Servers.TOKEN;
import static org.cruller.remote.client.Servers.clientOf;

import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.cruller.remote.server.Server;
import org.cruller.remote.server.Settings;
import org.cruller.remote.server.TokenFile;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Who may connect, and what a remote device does not offer. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AccessTest {
    @TempDir
    Path folder;

    @Test
    void shouldLetInOnlyTheTokenHoweverItsFileWasSaved() throws IOException {
        Path saved = Files.writeString(folder.resolve("my token"), "\uFEFF" + TOKEN + "\r\n");
        try (Server server = Servers.start()) {
            assertThatThrownBy(() -> Device.open(clientOf(server, "CRULLER_REMOTE_TOKEN", "another")))
                    .hasMessageContaining("the token is missing or wrong");
            assertThat(server.clients()).isZero();
            Device.open(clientOf(server, "CRULLER_REMOTE_TOKEN", "", "CRULLER_REMOTE_TOKEN_FILE", saved.toString()))
                    .close();
        }
    }

    @Test
    void shouldMakeATokenThatOnlyItsOwnerCanRead() throws IOException {
        Map<String, String> environment = Map.of("XDG_CONFIG_HOME", folder.toString());

        assertThat(TokenFile.findOrCreate(environment)).hasSize(64).isEqualTo(TokenFile.findOrCreate(environment));
        assertThat(Files.getPosixFilePermissions(folder.resolve("cruller/token")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    /** Nothing is bound or connected here. */
    @Test
    void shouldInsistOnTlsAndATokenOffLoopback() {
        InetSocketAddress everywhere = new InetSocketAddress(0);
        Settings.Identity identity = new Settings.Identity(new File("certificate"), new File("key"));

        assertThatThrownBy(() -> settings(everywhere, TOKEN, null)).hasMessageContaining("needs a token and TLS");
        assertThatThrownBy(() -> settings(everywhere, "", identity)).hasMessageContaining("needs a token and TLS");
        assertThat(Link.needsTls(everywhere, "")).isTrue();
        assertThat(Link.needsTls(LOOPBACK, "")).isFalse();
    }

    @Test
    void shouldCarryBuffersOverTlsToATrustedServerOnly() throws Exception {
        Settings.Identity ours = identity("ours");
        byte[] sent = new byte[3 << 20];
        new Random(1).nextBytes(sent);
        try (Server server = Servers.start(settings(LOOPBACK, TOKEN, ours));
                Device device = Device.open(clientOf(
                        server, "CRULLER_REMOTE_CERTIFICATE", ours.certificate().getPath()))) {
            Context context = device.createContext();
            byte[] back = new byte[sent.length];
            context.createQueue().read(context.createBuffer(sent), back);
            assertThat(back).isEqualTo(sent);

            String another = identity("another").certificate().getPath();
            assertThatThrownBy(() -> Device.open(clientOf(server, "CRULLER_REMOTE_CERTIFICATE", another)))
                    .hasMessageContaining("PKIX");
        }
    }

    @Test
    void shouldRefuseWhatCannotWorkRemotely() {
        try (Server server = Servers.start();
                Device device = Device.open(clientOf(server, "CRULLER_FAULT", "alloc=ENOMEM"))) {
            assertThatThrownBy(() -> device.createContext().createBuffer(4)).hasMessageContaining("injected");
            assertThatThrownBy(() -> device.createContext().createSharedBuffer(4))
                    .hasMessageContaining("no shared virtual memory");
            assertThatThrownBy(() -> Device.open(clientOf(server, "CRULLER_FAULT", "hang")))
                    .hasMessageContaining("a client can fail only callbacks");
        }
    }

    private static Settings settings(InetSocketAddress address, String token, Settings.Identity identity) {
        return new Settings(address, token, identity, 1 << 30, Duration.ofHours(1), 4, System.getenv());
    }

    private Settings.Identity identity(String name) throws Exception {
        File store = folder.resolve(name + ".p12").toFile();
        ProcessBuilder keytool =
                new ProcessBuilder(System.getProperty("java.home") + "/bin/keytool", "-keystore", store.getPath());
        keytool.command()
                .addAll(List.of(("-genkeypair -alias key -keyalg EC -storepass password -dname CN=" + name
                                + " -ext san=dns:localhost,ip:127.0.0.1,ip:::1")
                        .split(" ")));
        assertThat(keytool.start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store, "password".toCharArray());
        return new Settings.Identity(
                pem(name + ".crt", "CERTIFICATE", keys.getCertificate("key").getEncoded()),
                pem(
                        name + ".key",
                        "PRIVATE KEY",
                        keys.getKey("key", "password".toCharArray()).getEncoded()));
    }

    private File pem(String name, String kind, byte[] bytes) throws IOException {
        String body = Base64.getMimeEncoder().encodeToString(bytes);
        return Files.writeString(
                        folder.resolve(name),
                        "-----BEGIN " + kind + "-----\n" + body + "\n-----END " + kind + "-----\n")
                .toFile();
    }
}
