package org.cruller.remote.client;

import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.cruller.remote.protocol.Reply;
import org.cruller.remote.protocol.Request;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.DriverException.Reason;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests without waiting for the answers to earlier ones. A thread that needs an answer receives for all, so
 * none is handed from thread to thread. A sender blocks when the server stops reading, which is the back-pressure.
 */
final class Connection {
    /** Shorter than the server's pauses between signs of life, so that those never pile up. */
    private static final long WATCH_NANOS = 500_000_000;

    private final Link link;
    private final String server;
    private final Object sending = new Object();
    private final Queue<Pending> unanswered = new ConcurrentLinkedQueue<>();
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition received = lock.newCondition();
    private boolean isReceiving;
    private volatile Reply.@Nullable Failed end;

    Connection(Link link, String server) {
        this.link = link;
        this.server = server;
    }

    /** Listens in the background too, so that a server that has died frees a blocked sender and a program that polls. */
    void watch() {
        Thread.ofPlatform().name("cruller-remote").daemon().start(() -> {
            while (end == null) {
                LockSupport.parkNanos(WATCH_NANOS);
                receiveWhatHasCome();
                if (startReceiving()) {
                    receive(true);
                }
            }
        });
    }

    <R extends Reply> R call(Request request, Class<R> expected) {
        return await(ask(request, new Pending())).get(expected);
    }

    Pending ask(Request request, Pending answer) {
        synchronized (sending) {
            add(request);
            unanswered.add(answer);
            flush();
        }
        return answer;
    }

    /** Nothing can tell whether it has been carried out but a later request, so it may wait for that. */
    void tell(Request.Silent request) {
        synchronized (sending) {
            add(request);
            if (link.isFull() || request instanceof Request.Free) {
                flush();
            }
        }
    }

    Pending await(Pending answer) {
        while (!answer.isAnswered()) {
            boolean receives;
            lock.lock();
            try {
                while (isReceiving && !answer.isAnswered()) {
                    received.awaitUninterruptibly();
                }
                receives = !answer.isAnswered();
                isReceiving |= receives;
            } finally {
                lock.unlock();
            }
            if (receives) {
                receive(true);
            }
        }
        return answer;
    }

    void receiveWhatHasCome() {
        while (startReceiving() && receive(false)) {}
    }

    void checkOpen() {
        Reply.Failed failure = end;
        if (failure != null) {
            throw new DriverException(failure.reason(), failure.message());
        }
    }

    /** Waits for all that has been asked. */
    void close() {
        for (Pending oldest; (oldest = unanswered.peek()) != null && !oldest.isAnswered(); ) {
            await(oldest);
        }
        end("the device is closed");
    }

    private void add(Request request) {
        checkOpen();
        if (!link.add(request)) {
            throw new DriverException(Reason.INVALID_ARGUMENT, "the request is too long for a frame");
        }
    }

    private void flush() {
        try {
            link.flush();
        } catch (IOException e) {
            // The server's last words may still be there to read.
            receiveWhatHasCome();
            lose(e.getMessage());
        }
    }

    private boolean startReceiving() {
        lock.lock();
        try {
            boolean starts = !isReceiving;
            isReceiving = true;
            return starts;
        } finally {
            lock.unlock();
        }
    }

    /** Takes one frame, and then lets another thread receive. Returns whether there was one. */
    private boolean receive(boolean waits) {
        try {
            if (end == null && (waits || link.hasInput())) {
                deliver(link.receive());
                return true;
            }
        } catch (IOException | RuntimeException e) {
            lose(e.getMessage());
        } finally {
            stopReceiving();
        }
        return false;
    }

    private void deliver(Reply reply) {
        switch (reply) {
            case Reply.Alive _ -> {}
            case Reply.Closing closing -> lose(closing.reason());
            case Reply.Found found -> {
                System.err.println("cruller: " + found.finding().describe());
                oldestUnanswered().findings.add(found.finding());
            }
            default -> {
                // It stays in the queue until it is answered, so that it is failed if answering throws.
                oldestUnanswered().answer(reply);
                unanswered.remove();
            }
        }
    }

    private Pending oldestUnanswered() {
        Pending oldest = unanswered.peek();
        if (oldest == null) {
            throw new IllegalStateException("it answered a request that was not made");
        }
        return oldest;
    }

    /** Only the receiver fails what is unanswered, since it may be writing to a reader's memory until now. */
    private void stopReceiving() {
        Reply.Failed failure = end;
        for (Pending answer; failure != null && (answer = unanswered.poll()) != null; ) {
            answer.answer(failure);
        }
        lock.lock();
        try {
            isReceiving = false;
            received.signalAll();
        } finally {
            lock.unlock();
        }
    }

    private void lose(@Nullable String why) {
        end("the connection to the server " + server + " has ended: " + why);
    }

    private synchronized void end(String message) {
        if (end == null) {
            end = new Reply.Failed(Reason.DEVICE_LOST, message);
            link.close();
        }
    }
}
