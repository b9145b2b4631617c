package org.cruller.remote.client;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import org.cruller.remote.protocol.Frames;
import org.cruller.remote.protocol.Reply;
import org.cruller.remote.protocol.Request;

/**
 * Frames over a socket, for one sender and one receiver at a time. It is no channel, since an interrupt of one of the
 * program's threads would close that.
 */
final class Link {
    /** A server that is alive says so every second. */
    private static final int SILENCE_SECONDS = 10;

    private static final int GATHERED_BYTES = 64 << 10;

    private final Socket socket;
    private final InputStream raw;
    private final DataInputStream in;
    private final OutputStream out;
    private final ByteBuffer outgoing = ByteBuffer.allocate(GATHERED_BYTES + Frames.LENGTH_BYTES + Frames.MAX_BYTES);
    private final byte[] incoming = new byte[Frames.MAX_BYTES];

    private Link(Socket socket, Socket secured) throws IOException {
        this.socket = socket;
        raw = socket.getInputStream();
        in = new DataInputStream(new BufferedInputStream(secured.getInputStream()));
        out = secured.getOutputStream();
    }

    /** {@code certificate} is the file of those to trust, or empty for the JDK's. */
    static Link connect(InetSocketAddress server, String certificate) throws IOException, GeneralSecurityException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(SILENCE_SECONDS * 1000);
            socket.connect(server, SILENCE_SECONDS * 1000);
            return new Link(socket, needsTls(server, certificate) ? Tls.secure(socket, server, certificate) : socket);
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            socket.close();
            throw e;
        }
    }

    static boolean needsTls(InetSocketAddress server, String certificate) {
        return !certificate.isEmpty() || !server.getAddress().isLoopbackAddress();
    }

    /** Adds a frame to those that wait for a {@link #flush}. Returns false, and adds nothing, if it is too long. */
    boolean add(Request request) {
        int start = outgoing.position();
        try {
            request.write(outgoing.limit(start + Frames.LENGTH_BYTES + Frames.MAX_BYTES));
            return true;
        } catch (BufferOverflowException | IndexOutOfBoundsException e) {
            outgoing.position(start);
            return false;
        }
    }

    boolean isFull() {
        return outgoing.position() > GATHERED_BYTES;
    }

    void flush() throws IOException {
        int length = outgoing.position();
        out.write(outgoing.clear().array(), 0, length);
    }

    boolean hasInput() throws IOException {
        return in.available() > 0 || raw.available() > 0;
    }

    /** The reply's bytes are valid until the next. */
    Reply receive() throws IOException {
        try {
            int length = in.readInt();
            if (length < 1 || length > incoming.length) {
                throw new IOException("it sent a frame of " + Integer.toUnsignedString(length) + " bytes");
            }
            in.readFully(incoming, 0, length);
            return Reply.read(ByteBuffer.wrap(incoming, 0, length));
        } catch (EOFException e) {
            throw new IOException("it closed the connection", e);
        } catch (SocketTimeoutException e) {
            throw new IOException("it has said nothing for " + SILENCE_SECONDS + " s", e);
        } catch (IllegalArgumentException e) {
            throw new IOException("it sent a malformed frame: " + e.getMessage(), e);
        }
    }

    /** Also ends a send or a receive that another thread is in. */
    void close() {
        try {
            socket.close();
        } catch (IOException e) {
            // The descriptor is gone either way.
        }
    }
}
