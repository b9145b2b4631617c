package org.cruller.remote.server;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.cruller.remote.protocol.Reply;

/** A connection's way back to its client, for any thread. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the channel, which the gate hears of.
final class Outbox {
    final Channel channel;

    private final Consumer<String> log;
    private final AtomicBoolean isCut = new AtomicBoolean();

    Outbox(Channel channel, Consumer<String> log) {
        this.channel = channel;
        this.log = log;
    }

    void send(Reply reply) {
        if (isOpen()) {
            channel.writeAndFlush(encode(reply), channel.voidPromise());
        }
    }

    /** Says why, and closes the connection, also if the client does not read. */
    void cut(String reason) {
        if (!isCut.getAndSet(true) && channel.isActive()) {
            log.accept("closed the connection from " + channel.remoteAddress() + ": " + reason);
            channel.writeAndFlush(encode(new Reply.Closing(reason))).addListener(ChannelFutureListener.CLOSE);
            channel.eventLoop().schedule(() -> channel.close(), 1, TimeUnit.SECONDS);
        }
    }

    boolean isOpen() {
        return !isCut.get() && channel.isActive();
    }

    /** Holds a client's work back while it leaves its answers unread. */
    synchronized void awaitRoom() throws InterruptedException {
        while (!channel.isWritable() && isOpen()) {
            wait();
        }
    }

    synchronized void channelChanged() {
        notifyAll();
    }

    private ByteBuf encode(Reply reply) {
        ByteBuf frame = channel.alloc().directBuffer(reply.mostBytes());
        ByteBuffer out = frame.nioBuffer(0, frame.capacity()).slice();
        reply.write(out);
        if (out.position() > frame.capacity() / 2) {
            return frame.writerIndex(out.position());
        }
        // Back-pressure counts the bytes that are written, so a short frame must not keep a long buffer.
        ByteBuf fitted = channel.alloc().directBuffer(out.position()).writeBytes(out.flip());
        frame.release();
        return fitted;
    }
}
