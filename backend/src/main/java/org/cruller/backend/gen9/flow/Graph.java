package org.cruller.backend.gen9.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The successors of each instruction, by index, and the two ways of solving data flow over them. */
public final class Graph {
    /** In a forward state: the paths that meet here disagree. */
    public static final int UNKNOWN = Integer.MIN_VALUE;

    /** Changes a state to what it is after an instruction. */
    interface Step {
        void apply(int index, int[] state);
    }

    private final int[][] successors;
    private final List<List<Integer>> predecessors = new ArrayList<>();

    Graph(int[][] successors) {
        this.successors = successors;
        for (int i = 0; i < successors.length; i++) {
            predecessors.add(new ArrayList<>(2));
        }
        for (int i = 0; i < successors.length; i++) {
            for (int next : successors[i]) {
                predecessors.get(next).add(i);
            }
        }
    }

    int[] successors(int index) {
        return successors[index];
    }

    /** Whether a later instruction, or the same one, leads to it. */
    public boolean isLoopHead(int index) {
        return predecessors.get(index).stream().anyMatch(from -> from >= index);
    }

    /** What may be read from each instruction on before it is written. */
    public BitSet[] liveBefore(BitSet[] reads, BitSet[] writes) {
        BitSet[] live = new BitSet[successors.length];
        Arrays.fill(live, new BitSet());
        BitSet pending = new BitSet();
        pending.set(0, live.length);
        for (int i; (i = pending.length() - 1) >= 0; ) {
            pending.clear(i);
            BitSet before = after(live, i);
            before.andNot(writes[i]);
            before.or(reads[i]);
            if (!before.equals(live[i])) {
                live[i] = before;
                for (int earlier : predecessors.get(i)) {
                    pending.set(earlier);
                }
            }
        }
        return live;
    }

    /** A new set of what is live before any successor. */
    public BitSet after(BitSet[] liveBefore, int index) {
        BitSet union = new BitSet();
        for (int next : successors[index]) {
            union.or(liveBefore[next]);
        }
        return union;
    }

    /** The values before each instruction, on which all paths to it agree. */
    int[][] constantsBefore(int[] atEntry, Step step) {
        int[] unreached = new int[atEntry.length];
        Arrays.fill(unreached, UNKNOWN);
        int[][] states = new int[successors.length][];
        Arrays.fill(states, unreached);
        states[0] = atEntry.clone();
        BitSet pending = new BitSet();
        pending.set(0);
        for (int i; (i = pending.nextSetBit(0)) >= 0; ) {
            pending.clear(i);
            int[] state = states[i].clone();
            step.apply(i, state);
            for (int next : successors[i]) {
                if (states[next] == unreached || predecessors.get(next).size() + (next == 0 ? 1 : 0) == 1) {
                    states[next] = state.clone();
                    pending.set(next);
                } else if (meet(states[next], state)) {
                    pending.set(next);
                }
            }
        }
        return states;
    }

    private static boolean meet(int[] known, int[] other) {
        boolean hasChanged = false;
        for (int i = 0; i < known.length; i++) {
            if (known[i] != other[i] && known[i] != UNKNOWN) {
                known[i] = UNKNOWN;
                hasChanged = true;
            }
        }
        return hasChanged;
    }
}
