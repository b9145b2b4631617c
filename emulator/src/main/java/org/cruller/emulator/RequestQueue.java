package org.cruller.emulator;

import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Requests in order, numbered from 1. One thread at a time adds and one takes, with no lock between the two. Finished
 * requests are used again, newest first, so a steady stream of launches allocates nothing.
 */
final class RequestQueue {
    private final ArrayDeque<Request> spare = new ArrayDeque<>();

    /** The taker's end. It stays in the list, since its link leads to the next request. */
    private Request lastCompleted = new Request();

    private Request oldest = lastCompleted;
    private Request newest = lastCompleted;
    private volatile long submitted;
    private volatile long completed;

    /** The request to fill in for the next {@link #add}. */
    Request next() {
        for (long done = completed; oldest.number < done; ) {
            spare.addLast(oldest);
            oldest = Objects.requireNonNull(oldest.next);
        }
        if (spare.isEmpty()) {
            spare.addLast(new Request());
        }
        return spare.getLast();
    }

    /** Returns the request's number. */
    long add(Request request) {
        spare.removeLast();
        long number = newest.number + 1;
        request.number = number;
        request.next = null;
        newest.next = request;
        newest = request;
        submitted = number;
        return number;
    }

    @Nullable
    Request peek() {
        return completed < submitted ? lastCompleted.next : null;
    }

    void complete(Request request) {
        lastCompleted = request;
        completed = request.number;
    }

    long submitted() {
        return submitted;
    }

    boolean isComplete(long number) {
        return completed >= number;
    }

    boolean isEmpty() {
        return isComplete(submitted);
    }
}
