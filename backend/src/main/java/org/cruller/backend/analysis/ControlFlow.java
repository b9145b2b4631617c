package org.cruller.backend.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Function;

/** The reachable blocks of a function, their order, predecessors and dominators. */
public final class ControlFlow {
    private final List<Block> order;
    private final Map<Block, Integer> positions = new HashMap<>();
    private final List<List<Block>> predecessors = new ArrayList<>();
    private final List<List<Block>> children = new ArrayList<>();
    private final int[] dominators;
    // A block dominates those whose preorder number in the dominator tree falls within its subtree's.
    private final int[] preorder;
    private final int[] subtreeSizes;

    public ControlFlow(Function function) {
        order = reversePostorder(function);
        for (Block block : order) {
            positions.put(block, positions.size());
            predecessors.add(new ArrayList<>());
            children.add(new ArrayList<>());
        }
        for (Block block : order) {
            for (Block successor : block.successors()) {
                predecessors(successor).add(block);
            }
        }
        dominators = new int[order.size()];
        preorder = new int[order.size()];
        subtreeSizes = new int[order.size()];
        findDominators();
        numberDominatorTree();
    }

    /** The reachable blocks in reverse postorder: each comes after its dominators. */
    public List<Block> blocks() {
        return order;
    }

    public boolean isReachable(Block block) {
        return positions.containsKey(block);
    }

    /** The block's place in {@link #blocks}. */
    public int position(Block block) {
        return requireNonNull(positions.get(block), "unreachable block");
    }

    public List<Block> predecessors(Block block) {
        return predecessors.get(position(block));
    }

    /** The nearest other block on every path to this one; the entry for the entry. */
    public Block immediateDominator(Block block) {
        return order.get(dominators[position(block)]);
    }

    /** The blocks whose immediate dominator this is, in the order of {@link #blocks}. */
    public List<Block> dominatorChildren(Block block) {
        return children.get(position(block));
    }

    /** Whether every path to {@code block} passes {@code dominator}, as it does when they are the same. */
    public boolean dominates(Block dominator, Block block) {
        int above = position(dominator);
        int distance = preorder[position(block)] - preorder[above];
        return distance >= 0 && distance < subtreeSizes[above];
    }

    /** Whether control can come to any block twice. */
    public boolean hasCycle() {
        for (Block block : order) {
            for (Block successor : block.successors()) {
                if (position(successor) <= position(block)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The same as {@link #blocks}, for those who need no dominators. */
    public static List<Block> reversePostorder(Function function) {
        Block entry = function.entry();
        List<Block> postorder = new ArrayList<>();
        Set<Block> seen = new HashSet<>(Set.of(entry));
        Deque<Block> path = new ArrayDeque<>(List.of(entry));
        while (!path.isEmpty()) {
            Block unseen = null;
            for (Block successor : path.getFirst().successors()) {
                unseen = seen.contains(successor) ? unseen : successor;
            }
            if (unseen == null) {
                postorder.add(path.pop());
            } else {
                seen.add(unseen);
                path.push(unseen);
            }
        }
        return List.copyOf(postorder.reversed());
    }

    // Cooper, Harvey and Kennedy's iteration.
    private void findDominators() {
        Arrays.fill(dominators, 1, dominators.length, -1);
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int i = 1; i < order.size(); i++) {
                int common = -1;
                for (Block predecessor : predecessors.get(i)) {
                    int from = position(predecessor);
                    if (dominators[from] >= 0) {
                        common = common < 0 ? from : commonDominator(common, from);
                    }
                }
                changed |= dominators[i] != common;
                dominators[i] = common;
            }
        }
    }

    private int commonDominator(int left, int right) {
        while (left != right) {
            if (left > right) {
                left = dominators[left];
            } else {
                right = dominators[right];
            }
        }
        return left;
    }

    private void numberDominatorTree() {
        Arrays.fill(subtreeSizes, 1);
        for (int i = order.size() - 1; i > 0; i--) {
            subtreeSizes[dominators[i]] += subtreeSizes[i];
        }
        int[] numbered = new int[order.size()];
        for (int i = 1; i < order.size(); i++) {
            int parent = dominators[i];
            preorder[i] = preorder[parent] + 1 + numbered[parent];
            numbered[parent] += subtreeSizes[i];
            children.get(parent).add(order.get(i));
        }
    }
}
