package org.cruller.remote.server;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.timeout.IdleStateEvent;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.cruller.remote.protocol.Frames;
import org.cruller.remote.protocol.Reply;
import org.cruller.remote.protocol.Request;
import org.cruller.remote.protocol.Tokens;
import org.jspecify.annotations.Nullable;

/** One connection's events: lets in a client that has the token, and passes its frames to its session. */
final class Gate extends SimpleChannelInboundHandler<ByteBuf> {
    private static final int OPENING_SECONDS = 10;

    private final Settings settings;
    private final Semaphore places;
    private final Outbox outbox;
    private final byte[] challenge = new byte[Tokens.CHALLENGE_BYTES];
    private @Nullable Session session;

    Gate(Settings settings, Semaphore places, Outbox outbox) {
        this.settings = settings;
        this.places = places;
        this.outbox = outbox;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void channelActive(ChannelHandlerContext context) {
        new SecureRandom().nextBytes(challenge);
        outbox.send(new Reply.Greeting(Frames.MAGIC, Frames.VERSION, MemorySegment.ofArray(challenge)));
        context.executor().schedule(this::cutUnlessOpened, OPENING_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) {
        if (!outbox.isOpen()) {
            return;
        }
        if (session != null) {
            session.add(frame.retain());
        } else if (!(Request.read(frame.nioBuffer()) instanceof Request.Open open) || !hasToken(open)) {
            outbox.cut(
                    "the token is missing or wrong; " + Tokens.VARIABLE + " or " + Tokens.FILE_VARIABLE + " gives it");
        } else if (!places.tryAcquire()) {
            outbox.cut("the server has its limit of " + settings.maxClients() + " clients");
        } else {
            session = new Session(outbox, new ServedDevice(settings, open.timeoutNanos(), outbox), places::release);
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (session != null) {
            session.lingerForAnswer();
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent && context.channel().isWritable()) {
            outbox.send(new Reply.Alive());
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        outbox.channelChanged();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        outbox.channelChanged();
        if (session != null) {
            session.end();
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof IOException) {
            context.close();
        } else {
            outbox.cut("a frame is malformed or too long: " + cause.getMessage());
        }
    }

    private boolean hasToken(Request.Open open) {
        byte[] expected = Tokens.proof(MemorySegment.ofArray(challenge), settings.token());
        return settings.token().isEmpty()
                || MessageDigest.isEqual(expected, open.proof().toArray(JAVA_BYTE));
    }

    private void cutUnlessOpened() {
        if (session == null) {
            outbox.cut("no device was opened within " + OPENING_SECONDS + " s");
        }
    }
}
