package org.cruller.remote.server;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import org.cruller.remote.protocol.Reply;
import org.cruller.remote.protocol.Request;
import org.cruller.runtime.driver.DriverException;

/** The thread that carries out one client's requests, and the frames that wait for it. */
final class Session {
    /** The server stops reading from a client above this, and goes on at half of it. */
    private static final int MAX_WAITING_BYTES = 4 << 20;

    /** What a frame costs beyond its bytes. */
    private static final int FRAME_OVERHEAD = 256;

    private static final int SHORT_BYTES = 4096;
    private static final long SPIN_NANOS = 150_000;
    private static final long LINGER_NANOS = 40_000;
    private static final long STACK_BYTES = 8 << 20;
    private static final ByteBuf END = Unpooled.unreleasableBuffer(Unpooled.buffer(1));

    private final Outbox outbox;
    private final ServedDevice device;
    private final BlockingQueue<ByteBuf> frames = new LinkedTransferQueue<>();
    private final boolean hasOtherCore = Runtime.getRuntime().availableProcessors() > 1;
    private volatile long waitingBytes;
    private volatile boolean isSpinning;

    Session(Outbox outbox, ServedDevice device, Runnable whenFreed) {
        this.outbox = outbox;
        this.device = device;
        Thread.ofPlatform()
                .name("cruller-client")
                .daemon()
                .stackSize(STACK_BYTES)
                .start(() -> {
                    try (device) {
                        serve();
                    } finally {
                        whenFreed.run();
                    }
                });
    }

    void add(ByteBuf frame) {
        count(frame, 1);
        frames.add(frame);
    }

    /** Gives a short request the time to end, since a network thread that went to sleep now would have to be woken. */
    void lingerForAnswer() {
        long start = System.nanoTime();
        while (isSpinning
                && waitingBytes > 0
                && waitingBytes < SHORT_BYTES
                && System.nanoTime() - start < LINGER_NANOS) {
            Thread.onSpinWait();
        }
    }

    /** The connection has closed. */
    void end() {
        device.stop();
        frames.add(END);
    }

    @SuppressWarnings("ReferenceEquality")
    private void serve() {
        attempt(() -> outbox.send(device.open()));
        try {
            for (ByteBuf frame; (frame = next()) != END; frame.release()) {
                outbox.awaitRoom();
                if (outbox.isOpen()) {
                    ByteBuf current = frame;
                    attempt(() -> carryOut(Request.read(current.nioBuffer())));
                }
                count(frame, -1);
            }
        } catch (InterruptedException e) {
            outbox.cut("the server is stopping");
        }
    }

    /** Waking a thread takes longer than a short launch, so this one stays up for a client that keeps them coming. */
    @SuppressWarnings("ThreadPriorityCheck") // Where threads outnumber cores, the client needs this one's.
    private ByteBuf next() throws InterruptedException {
        long start = System.nanoTime();
        while (isSpinning && frames.isEmpty() && System.nanoTime() - start < SPIN_NANOS) {
            Thread.yield();
        }
        isSpinning &= !frames.isEmpty();
        ByteBuf frame = frames.take();
        isSpinning = hasOtherCore && frame.readableBytes() < SHORT_BYTES && System.nanoTime() - start < 4 * SPIN_NANOS;
        return frame;
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (DriverException e) {
            outbox.cut(String.valueOf(e.getMessage()));
        } catch (IllegalArgumentException e) {
            outbox.cut("a request is malformed: " + e.getMessage());
        } catch (RuntimeException | Error e) {
            outbox.cut("the server failed: " + e);
        }
    }

    private void carryOut(Request request) {
        if (request instanceof Request.Silent silent) {
            device.carryOut(silent);
            return;
        }
        try {
            outbox.send(device.answer(request));
        } catch (DriverException e) {
            outbox.send(new Reply.Failed(e.reason(), String.valueOf(e.getMessage())));
        }
    }

    private synchronized void count(ByteBuf frame, int sign) {
        waitingBytes += (long) sign * (frame.readableBytes() + FRAME_OVERHEAD);
        if (waitingBytes > MAX_WAITING_BYTES || waitingBytes < MAX_WAITING_BYTES / 2) {
            outbox.channel.config().setAutoRead(waitingBytes <= MAX_WAITING_BYTES);
        }
    }
}
