package org.cruller.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.frontend.ClangCompiler;
import org.cruller.remote.protocol.Binding;
import org.cruller.remote.protocol.Frames;
import org.cruller.remote.protocol.Reply;
import org.cruller.remote.protocol.Request;
import org.cruller.remote.server.Server;
import org.cruller.remote.server.Settings;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.driver.DeviceInfo;
import org.cruller.runtime.driver.ExecutionTimes;
import org.cruller.runtime.driver.Tiling;
import org.junit.jupiter.api.Test;

/** Each side of the protocol gets the other's half of a talk, with one frame changed. */
class RemoteFuzzTest extends OnDevice {
    private static final String SOURCE = "kernel void run(global int *p) { p[get_global_id(0)] = 7; }";
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final MemorySegment WORD = MemorySegment.ofArray(new int[] {7});

    @Test
    void shouldAnswerOrCutAClientAndFreeAllThatItHad() throws Exception {
        List<byte[]> talk =
                requests().stream().map(request -> frame(request::write)).toList();
        Settings settings = new Settings(
                new InetSocketAddress(LOOPBACK, 0), "", null, 16 << 20, Duration.ofMillis(200), 64, System.getenv());
        try (Server server = new Server(settings, _ -> {})) {
            Fuzzer.run(400, random -> withChangedFrame(talk, random), bytes -> isServed(server, bytes));
            while (server.clients() > 0) {
                Thread.sleep(10);
            }
        }
    }

    @Test
    void shouldFailAClientCleanlyWhateverTheServerSays() throws IOException {
        List<byte[]> talk = replies().stream().map(reply -> frame(reply::write)).toList();
        try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK)) {
            Fuzzer.run(400, random -> withChangedFrame(talk, random), bytes -> {
                CompletableFuture<Void> served = CompletableFuture.runAsync(() -> recite(server, bytes));
                boolean hasRun = runsOn("localhost:" + server.getLocalPort());
                served.join();
                return hasRun;
            });
        }
    }

    /** The last request is refused, so the server ends the talk in any case. */
    private static List<Request> requests() throws BuildException {
        CompiledProgram program = ClangCompiler.fromEnvironment(System.getenv()).build(SOURCE, "");
        MemorySegment image = MemorySegment.ofArray(program.kernelImage("run"));
        MemorySegment payload =
                MemorySegment.ofArray(new byte[program.kernels().getFirst().payloadBytes()]);
        Size3 size = new Size3(16, 1, 1);
        Payload.setRange(payload, 1, Size3.ZERO, size, size, size);
        List<Binding> bindings = List.of(new Binding.Bytes(2, 0, 0, 64), new Binding.Resident(3));
        Request launch = new Request.Launch(1, bindings, payload, 0, true, size, Size3.ZERO, Size3.ONE);
        return List.of(
                new Request.Open(MemorySegment.NULL, 0),
                new Request.Alloc(1, image.byteSize(), "code"),
                new Request.Alloc(2, 64, "data"),
                new Request.Alloc(3, 4096, "other"),
                new Request.Write(1, 0, (int) image.byteSize(), image),
                new Request.Softpin(3, 1 << 20),
                new Request.FullRange(3, false),
                new Request.SetTiling(3, Tiling.X, 512),
                new Request.Fill(2, 0, 64, WORD),
                launch,
                launch,
                launch,
                new Request.Copy(2, 0, 3, 8, 64),
                new Request.Read(3, 8, 64),
                new Request.Free(3),
                new Request.Timestamp(),
                new Request.Free(12345));
    }

    private static boolean isServed(Server server, byte[] talk) throws IOException {
        try (Socket socket = new Socket(LOOPBACK, server.address().getPort())) {
            socket.getOutputStream().write(talk);
            DataInputStream in = new DataInputStream(socket.getInputStream());
            while (true) {
                Reply reply = Reply.read(ByteBuffer.wrap(in.readNBytes(in.readInt())));
                if (reply instanceof Reply.Failed failed) {
                    Fuzzer.refusedWith(failed.message());
                } else if (reply instanceof Reply.Closing(String reason)) {
                    return reason.endsWith("there is no buffer 12345") || Fuzzer.refusedWith(reason);
                }
            }
        }
    }

    /** What {@link #runsOn} asks for. */
    private static List<Reply> replies() {
        return List.of(
                new Reply.Greeting(Frames.MAGIC, Frames.VERSION, MemorySegment.ofArray(new byte[32])),
                new Reply.Opened(new DeviceInfo("a", "b", 1, 2, 3, 1 << 30, 1 << 29, 1024, 83)),
                new Reply.Value(1 << 20),
                new Reply.Alive(),
                new Reply.Value(2 << 20),
                new Reply.Finished(new ExecutionTimes(0, 0)),
                new Reply.Data(WORD));
    }

    private static void recite(ServerSocket server, byte[] talk) {
        try (Socket socket = server.accept()) {
            socket.getOutputStream().write(talk);
            socket.shutdownOutput();
            socket.getInputStream().readAllBytes();
        } catch (IOException e) {
            assertThat(e)
                    .as("a client that gives up leaves bytes unread")
                    .hasMessageMatching(".*(reset|pipe|not connected).*");
        }
    }

    private static boolean runsOn(String server) {
        try (Device device = open("CRULLER_REMOTE", server, "CRULLER_REMOTE_TOKEN", "none")) {
            Context context = device.createContext();
            CommandQueue queue = context.createQueue();
            Buffer buffer = context.createBuffer(4);
            queue.enqueue(context.buildProgram(SOURCE).createKernel("run").setArguments(buffer), NdRange.of(1));
            int[] word = new int[1];
            queue.read(buffer, word);
            return word[0] == 7;
        } catch (OpenClException e) {
            return Fuzzer.refusedWith(e.getMessage());
        }
    }

    /** A frame without its length. */
    private static byte[] frame(Consumer<ByteBuffer> message) {
        ByteBuffer out = ByteBuffer.allocate(Frames.FIELDS_BYTES);
        message.accept(out);
        return Arrays.copyOfRange(out.array(), Frames.LENGTH_BYTES, out.position());
    }

    /** The lengths stay right, since a side that is promised more bytes rightly waits for them. */
    private static byte[] withChangedFrame(List<byte[]> talk, Random random) {
        List<byte[]> frames = new ArrayList<>(talk);
        int changed = random.nextInt(talk.size());
        byte[] frame = random.nextInt(8) == 0 ? Fuzzer.pick(talk, random) : Fuzzer.mutate(talk.get(changed), random);
        frames.set(changed, frame);
        frames.add(talk.getLast());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (byte[] bytes : frames) {
            out.writeBytes(ByteBuffer.allocate(Frames.LENGTH_BYTES)
                    .putInt(bytes.length)
                    .array());
            out.writeBytes(bytes);
        }
        return out.toByteArray();
    }
}
