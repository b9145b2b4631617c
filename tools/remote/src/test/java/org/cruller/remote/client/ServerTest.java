package org.cruller.remote.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cruller.remote.client.Servers.ADD;
import static org.cruller.remote.client.Servers.ENDLESS;
import static org.cruller.remote.client.Servers.LOOPBACK;
import static org.cruller.remote.client.Servers.TOKEN;
import static org.cruller.remote.client.Servers.clientOf;
import static org.cruller.remote.client.Servers.ints;
import static org.cruller.remote.client.Servers.launch;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.cruller.remote.protocol.Request;
import org.cruller.remote.server.Server;
import org.cruller.remote.server.Settings;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.Event;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.Gpgpu;
import org.cruller.runtime.driver.Interceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a server keeps its clients apart, and how each side bears the other's end. */
@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServerTest {
    @Test
    void shouldServeManyClientsWhileSomeDie() throws Exception {
        int clients = 32;
        try (Server server = Servers.start();
                ExecutorService threads = Executors.newFixedThreadPool(clients)) {
            // Fills the cache, so that each kernel is compiled once.
            try (Device device = Device.open(clientOf(server, "CRULLER_TIMEOUT", "1ms"))) {
                CommandQueue queue = queueOf(device);
                launch(queue, ADD, queue.context().createBuffer(4096), 0).awaitStatus();
                launch(queue, ENDLESS, queue.context().createBuffer(4), 0).awaitStatus();
            }
            CyclicBarrier allConnected = new CyclicBarrier(clients);
            List<Future<?>> runs = new ArrayList<>();
            for (int i = 0; i < clients; i++) {
                int id = i;
                runs.add(threads.submit(() -> runClient(server, id, allConnected)));
            }
            for (Future<?> run : runs) {
                run.get();
            }
            while (server.clients() > 0) {
                Thread.sleep(10);
            }
        }
    }

    private static int runClient(Server server, int id, CyclicBarrier allConnected) throws Exception {
        Link link = Link.connect(server.address(), "");
        try (Device device = Device.open(RemoteProvider.open(link, "ours", TOKEN, 0))) {
            CommandQueue queue = queueOf(device);
            Buffer buffer = queue.context().createBuffer(new int[1024]);
            allConnected.await();
            for (int round = 1; round <= 10; round++) {
                launch(queue, ADD, buffer, id);
                assertThat(ints(queue, buffer)).containsOnly(round * id);
                if (id % 4 == 0 && round == 5) {
                    Event endless = launch(queue, ENDLESS, queue.context().createBuffer(4), 0);
                    link.close();
                    assertThat(endless.awaitStatus()).isNegative();
                    break;
                }
            }
            return id;
        }
    }

    @Test
    void shouldFailEventsWhenTheServerGoes() {
        Server server = Servers.start();
        try (Device device = Device.open(clientOf(server))) {
            CommandQueue queue = queueOf(device);
            CompletableFuture<Integer> end = new CompletableFuture<>();
            launch(queue, ENDLESS, queue.context().createBuffer(4), 0).onStatus(Event.COMPLETE, end::complete);

            server.close();

            assertThat(end.join()).isNegative();
            assertThatThrownBy(() -> queue.context().createBuffer(4)).hasMessageContaining("has ended");
        }
    }

    @Test
    void shouldLimitClientsAndTheMemoryOfEach() {
        try (Server server = Servers.start(
                        new Settings(LOOPBACK, TOKEN, null, 4 << 20, Duration.ofHours(1), 2, System.getenv()));
                Device greedy = Device.open(clientOf(server));
                Device modest = Device.open(clientOf(server))) {
            Context context = greedy.createContext();
            context.createBuffer(2 << 20);
            context.createBuffer(1 << 20);
            assertThatThrownBy(() -> context.createBuffer(2 << 20)).hasMessageContaining("ALLOCATION_FAILURE");
            assertThatThrownBy(() -> Device.open(clientOf(server))).hasMessageContaining("limit of 2 clients");
            assertWorks(modest);
        }
    }

    @Test
    void shouldStopAKernelAtTheClientsLimitAndAtItsQuota() {
        try (Server server = Servers.start(
                        new Settings(LOOPBACK, TOKEN, null, 1 << 30, Duration.ofMillis(900), 2, System.getenv()));
                Device patient = Device.open(clientOf(server));
                Device hasty = Device.open(clientOf(server, "CRULLER_TIMEOUT", "10ms"))) {
            assertThatThrownBy(() -> run(hasty, ENDLESS)).hasMessageContaining("time limit of 0.01 s ran out");
            assertThatThrownBy(() -> run(patient, ENDLESS)).hasMessageContaining("time quota of 0.9 s ran out");
            assertThatThrownBy(() -> run(patient, ADD)).hasMessageContaining("time quota of 0.9 s ran out");
        }
    }

    @Test
    void shouldNotLetAKernelReachAnotherClientsBuffer() {
        try (Server server = Servers.start();
                Driver owner = new RemoteProvider().open(clientOf(server));
                Device other = Device.open(clientOf(server))) {
            owner.alloc("padding", 1 << 20);
            DriverBuffer secret = owner.alloc("secret", 4);
            secret.write(0, MemorySegment.ofArray(new int[] {42}));
            owner.timestamp();

            String peek =
                    "kernel void run(global int *p, int n) { *p = *(global int *) " + secret.gpuAddress() + "UL; }";

            assertThat(run(other, peek)).isZero();
        }
    }

    @Test
    void shouldRefuseAKernelImageThatDoesNotVerify() {
        Interceptor damage = callback -> {
            Object result = callback.proceed();
            if (callback.name().equals("Gpgpu.setKernel")) {
                ((Gpgpu) callback.target()).getKernel().code().write(40, MemorySegment.ofArray(new long[] {-1}));
            }
            return result;
        };
        try (Server server = Servers.start();
                Device device = Device.open(damage.wrap(new RemoteProvider().open(clientOf(server))))) {
            assertThatThrownBy(() -> run(device, ADD)).hasMessageContaining("the server refuses the kernel");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "7fffffff, too long",
        "00000000, malformed",
        "0000000163, no request has type 99",
        "000000020700, 1 bytes follow",
        "000000050900000007, there is no buffer 7",
        "0000000908000000017fffffff, malformed",
    })
    void shouldCloseOnlyTheConnectionWithABadFrame(String frame, String reason) throws IOException {
        try (Server server = Servers.start(
                        new Settings(LOOPBACK, "", null, 1 << 30, Duration.ofHours(1), 2, System.getenv()));
                Device bystander = Device.open(clientOf(server));
                Socket socket = new Socket(
                        server.address().getAddress(), server.address().getPort())) {
            ByteBuffer open = ByteBuffer.allocate(64);
            new Request.Open(MemorySegment.NULL, 0).write(open);
            socket.getOutputStream().write(Arrays.copyOf(open.array(), open.position()));
            socket.getOutputStream().write(HexFormat.of().parseHex(frame));

            assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1))
                    .contains(reason);
            assertWorks(bystander);
        }
    }

    private static void assertWorks(Device device) {
        assertThat(run(device, ADD)).isEqualTo(3);
    }

    private static int run(Device device, String source) {
        CommandQueue queue = queueOf(device);
        Buffer buffer = queue.context().createBuffer(new int[] {1});
        launch(queue, source, buffer, 2);
        return ints(queue, buffer)[0];
    }

    private static CommandQueue queueOf(Device device) {
        return device.createContext().createQueue();
    }
}
