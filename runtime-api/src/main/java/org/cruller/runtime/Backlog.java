package org.cruller.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.cruller.runtime.driver.Driver;
import org.jspecify.annotations.Nullable;

/**
 * The commands of a device's out-of-order queues that cannot start yet, oldest first. Each joins its queue's {@link
 * Timeline} once it needs nothing but commands that are already there, so it never holds up a later one.
 */
final class Backlog {
    /** What one queue has here. */
    private static final class Tally {
        int commands;
        int barriers;

        void add(Command command, int count) {
            commands += count;
            barriers += command.type() == CommandType.BARRIER ? count : 0;
        }

        /** Whether a later command of the queue must stay behind these. */
        boolean holdsBack(Command later) {
            return barriers > 0 || (commands > 0 && later.followsAll());
        }
    }

    private final Scheduler scheduler;
    private final Set<Command> parked = new LinkedHashSet<>();
    private final Map<CommandQueue, Tally> tallies = new HashMap<>();
    private volatile @Nullable CommandShuffle shuffle;

    Backlog(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    void askForShuffle(Driver driver) {
        try {
            OptionalLong seed = driver.shuffleSeed();
            shuffle = seed.isPresent() ? new CommandShuffle(seed.getAsLong()) : null;
        } catch (Throwable e) {
            throw OpenClException.from("Making an out-of-order queue", e);
        }
    }

    /** Whether the background thread should leave what is here for a little longer. */
    boolean isGathering() {
        CommandShuffle shuffling = shuffle;
        return shuffling != null && shuffling.isGathering();
    }

    /** Keeps a new command here unless it can join its timeline, and says whether it did. */
    boolean park(Command command) {
        synchronized (this) {
            Tally earlier = tallies.get(command.queue());
            CommandShuffle shuffling = shuffle;
            if (shuffling != null) {
                shuffling.commandArrived();
            } else if (command.blocker() == null && (earlier == null || !earlier.holdsBack(command))) {
                return false;
            }
            command.setParked(true);
            parked.add(command);
            tallies.computeIfAbsent(command.queue(), _ -> new Tally()).add(command, 1);
        }
        scheduler.wake(false);
        return true;
    }

    synchronized List<Command> commands() {
        return new ArrayList<>(parked);
    }

    /** The commands of a queue that are here now. */
    synchronized List<Command> of(CommandQueue queue) {
        List<Command> commands = new ArrayList<>();
        if (tallies.containsKey(queue)) {
            commands.addAll(parked);
            commands.removeIf(command -> command.queue() != queue);
        }
        return commands;
    }

    /** Admits all that no user event holds back, and finishes the commands of other queues that they wait for. */
    void admitReady() {
        CommandShuffle shuffling = shuffle;
        boolean changed = shuffling != null && admitShuffled(shuffling);
        // A command waits only for older ones, so one pass is enough.
        Map<CommandQueue, Tally> staying = new HashMap<>();
        for (Command command : commands()) {
            Tally earlier = staying.computeIfAbsent(command.queue(), _ -> new Tally());
            if (!earlier.holdsBack(command) && clearWay(command)) {
                changed |= admit(command);
            } else {
                earlier.add(command, 1);
            }
        }
        if (changed) {
            scheduler.unblock();
        }
    }

    /** Returns whether it admitted any. */
    private synchronized boolean admitShuffled(CommandShuffle shuffling) {
        int before = parked.size();
        for (int round = 0; round < CommandShuffle.MAX_ROUNDS; round++) {
            Map<CommandQueue, Tally> seen = new HashMap<>();
            List<Command> ready = new ArrayList<>();
            for (Command command : parked) {
                Tally earlier = seen.computeIfAbsent(command.queue(), _ -> new Tally());
                if (!earlier.holdsBack(command) && command.blocker() == null) {
                    ready.add(command);
                }
                earlier.add(command, 1);
            }
            if (ready.isEmpty()) {
                break;
            }
            shuffling.reorder(ready);
            ready.forEach(this::admit);
        }
        return parked.size() < before;
    }

    private static boolean clearWay(Command command) {
        for (Event blocker = command.blocker(); blocker != null; blocker = command.blocker()) {
            if (!blocker.advance(true)) {
                return false;
            }
        }
        return true;
    }

    /** False if another thread was first. */
    private synchronized boolean admit(Command command) {
        if (!parked.remove(command)) {
            return false;
        }
        Tally tally = Objects.requireNonNull(tallies.get(command.queue()));
        tally.add(command, -1);
        if (tally.commands == 0) {
            tallies.remove(command.queue());
        }
        command.queue().timeline().admit(command);
        return true;
    }
}
