package org.cruller.remote.server;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.timeout.IdleStateHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.cruller.remote.protocol.Endpoints;
import org.cruller.remote.protocol.Frames;
import org.jspecify.annotations.Nullable;

/** Listens for clients. Netty's threads only move frames; each client's work is done on a thread of its own. */
public final class Server implements AutoCloseable {
    /** Well above what a client's reads ask for at once, so that a client which sends first and reads later gets on. */
    private static final WriteBufferWaterMark UNSENT_BYTES = new WriteBufferWaterMark(8 << 20, 16 << 20);

    private final Settings settings;
    private final Semaphore places;
    private final EventLoopGroup loops;
    private final Channel listener;

    /** {@code log} hears why a connection was refused or cut. */
    public Server(Settings settings, Consumer<String> log) throws IOException {
        this.settings = settings;
        places = new Semaphore(settings.maxClients());
        SslContext tls = tls(settings.identity());
        loops = new MultiThreadIoEventLoopGroup(Runtime.getRuntime().availableProcessors(), NioIoHandler.newFactory());
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT_BYTES)
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new AdaptiveRecvByteBufAllocator(512, 2048, Frames.CHUNK_BYTES))
                .childOption(ChannelOption.ALLOCATOR, PooledByteBufAllocator.DEFAULT)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        if (tls != null) {
                            channel.pipeline().addLast(tls.newHandler(channel.alloc()));
                        }
                        int header = Frames.LENGTH_BYTES;
                        channel.pipeline()
                                .addLast(new IdleStateHandler(0, 1, 0))
                                .addLast(new LengthFieldBasedFrameDecoder(
                                        header + Frames.MAX_BYTES, 0, header, 0, header))
                                .addLast(new Gate(settings, places, new Outbox(channel, log)));
                    }
                })
                .bind(settings.address())
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            stopLoops();
            throw new IOException(
                    "cannot listen on " + Endpoints.show(settings.address()) + ": "
                            + bound.cause().getMessage(),
                    bound.cause());
        }
        listener = bound.channel();
    }

    /** With the port that was chosen, if the settings gave 0. */
    public InetSocketAddress address() {
        return (InetSocketAddress) listener.localAddress();
    }

    /** How many clients have a device. One that has gone counts until all that it had is freed. */
    public int clients() {
        return settings.maxClients() - places.availablePermits();
    }

    public void awaitClose() {
        listener.closeFuture().awaitUninterruptibly();
    }

    /** Cuts all connections, which stops their kernels. */
    @Override
    public void close() {
        stopLoops();
    }

    private void stopLoops() {
        loops.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private static @Nullable SslContext tls(Settings.@Nullable Identity identity) throws IOException {
        try {
            return identity == null
                    ? null
                    : SslContextBuilder.forServer(identity.certificate(), identity.key())
                            .protocols("TLSv1.3")
                            .build();
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
