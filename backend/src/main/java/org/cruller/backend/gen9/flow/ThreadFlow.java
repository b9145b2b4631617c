package org.cruller.backend.gen9.flow;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.EuInstruction.Targets;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.gen9.isa.Opcode;

/**
 * Where a thread and its channels go. A channel that leaves the thread's path waits, turned off, at an instruction
 * further on, and is turned on again when the thread gets there. Instructions are known by their index.
 */
public final class ThreadFlow {
    public static final int NOWHERE = -1;

    private final List<EuInstruction> code;
    private final Map<Integer, Integer> indices = new HashMap<>();
    private final Subroutines subroutines;
    private final BitSet leaders = new BitSet();
    private final Graph threadGraph;
    private final BitSet[] waiting;

    public ThreadFlow(List<EuInstruction> code) {
        this.code = code;
        for (int i = 0; i < code.size(); i++) {
            indices.put(code.get(i).address(), i);
        }
        subroutines = new Subroutines(code, this::jumpTarget);
        int[][] successors = new int[code.size()][];
        leaders.set(0);
        for (int i = 0; i < successors.length; i++) {
            successors[i] = threadSuccessors(i);
            if (code.get(i).opcode().isControl() || code.get(i).endsThread() || isBarrier(i)) {
                leaders.set(i + 1);
                for (int next : successors[i]) {
                    leaders.set(next);
                }
            }
        }
        threadGraph = new Graph(successors);
        waiting = findWaiting();
    }

    public int size() {
        return code.size();
    }

    public EuInstruction at(int index) {
        return code.get(index);
    }

    public int indexOf(int address) {
        Integer index = indices.get(address);
        if (index == null) {
            throw new IsaException("a branch leads to byte " + address + " of the kernel, where no instruction begins");
        }
        return index;
    }

    public Graph graph() {
        return threadGraph;
    }

    public boolean beginsBlock(int index) {
        return leaders.get(index);
    }

    public boolean isBarrier(int index) {
        return at(index).opcode() == Opcode.WAIT;
    }

    /** Where a {@code ret} may lead: to the instructions after its subroutine's calls. */
    public List<Integer> returnPoints(int index) {
        return subroutines.returnPoints(index);
    }

    /** Where the thread goes when it does not go on to the next instruction. */
    public int jumpTarget(int index) {
        Targets targets = (Targets) at(index).extra();
        return indexOf(loopsBack(index) && at(index).opcode() == Opcode.GOTO ? targets.update() : targets.jump());
    }

    /** Whether the channels that take the branch go back with the thread, and the others wait. */
    public boolean loopsBack(int index) {
        EuInstruction instruction = at(index);
        return instruction.opcode() == Opcode.WHILE
                || (instruction.opcode() == Opcode.GOTO
                        && ((Targets) instruction.extra()).update() <= instruction.address());
    }

    /** Where an instruction leaves channels waiting, or {@link #NOWHERE}. */
    public int waitingPlace(int index) {
        if (!(at(index).extra() instanceof Targets targets)) {
            return NOWHERE;
        }
        return switch (at(index).opcode()) {
            case IF, ELSE -> indexOf(targets.jump());
            case BREAK -> indexOf(targets.update()) + 1;
            case CONT -> indexOf(targets.update());
            case GOTO -> loopsBack(index) ? index + 1 : indexOf(targets.update());
            case WHILE, CALL -> index + 1;
            default -> NOWHERE;
        };
    }

    /** Whether channels may be waiting at the instruction when the thread gets there. */
    public boolean collectsChannels(int index) {
        return waiting[index].get(index);
    }

    /** The other places where channels may be waiting while the instruction runs. */
    public BitSet waitingDuring(int index) {
        BitSet places = (BitSet) waiting[index].clone();
        places.clear(index);
        return places;
    }

    public boolean isConverged(int index) {
        return waiting[index].cardinality() == (collectsChannels(index) ? 1 : 0);
    }

    /** The paths of a single channel, which skips what it is turned off for. */
    Graph channelGraph() {
        int[][] successors = new int[size()][];
        for (int i = 0; i < successors.length; i++) {
            boolean isSure = !at(i).channels().isPredicated();
            successors[i] = switch (at(i).opcode()) {
                case ELSE -> new int[] {waitingPlace(i)};
                case ENDIF, JOIN -> new int[] {i + 1};
                case WHILE -> isSure ? new int[] {jumpTarget(i)} : threadGraph.successors(i);
                case IF, BREAK, CONT, GOTO ->
                    loopsBack(i) ? threadGraph.successors(i) : new int[] {i + 1, waitingPlace(i)};
                default -> threadGraph.successors(i);
            };
        }
        return new Graph(successors);
    }

    private int[] threadSuccessors(int index) {
        EuInstruction instruction = at(index);
        if (instruction.opcode() == Opcode.RET) {
            IntStream next = instruction.mayGoOn() ? IntStream.of(index + 1) : IntStream.empty();
            return IntStream.concat(next, returnPoints(index).stream().mapToInt(point -> point))
                    .toArray();
        }
        if (!instruction.opcode().isControl()) {
            return instruction.mayGoOn() ? new int[] {index + 1} : new int[0];
        }
        return instruction.mayGoOn() ? new int[] {index + 1, jumpTarget(index)} : new int[] {jumpTarget(index)};
    }

    private BitSet[] findWaiting() {
        BitSet[] before = new BitSet[size()];
        for (int i = 0; i < before.length; i++) {
            before[i] = new BitSet(0);
        }
        BitSet pending = new BitSet();
        pending.set(0, before.length);
        for (int i; (i = pending.nextSetBit(0)) >= 0; ) {
            pending.clear(i);
            for (int next : threadGraph.successors(i)) {
                BitSet places = waitingOnEdge(before[i], i, next);
                places.or(before[next]);
                if (!places.equals(before[next])) {
                    before[next] = places;
                    pending.set(next);
                }
            }
        }
        return before;
    }

    private BitSet waitingOnEdge(BitSet before, int from, int to) {
        BitSet places = (BitSet) before.clone();
        places.clear(from);
        if (waitingPlace(from) != NOWHERE) {
            places.set(waitingPlace(from));
        }
        if (at(from).opcode() == Opcode.RET && to != from + 1) {
            // A subroutine is shared, but only its caller's channels wait for it, and those of calls further out.
            for (int other : returnPoints(from)) {
                if (other != to && jumpTarget(other - 1) == jumpTarget(to - 1)) {
                    places.clear(other);
                }
            }
        } else if (to > from && at(from).opcode() != Opcode.CALL) {
            // A thread never jumps over a place where channels wait.
            places.clear(from + 1, to);
        }
        return places;
    }
}
