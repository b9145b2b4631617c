package org.cruller.backend.codegen;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.Shape;
import org.cruller.backend.vectorize.VectorKernel;

/**
 * Makes an access in the quickest way that its offset's shape allows, under one test for the whole vector, and lane by
 * lane if that test fails.
 */
final class Ways {
    /** A quick way to make an access. */
    interface Way {
        boolean suits(Access access);

        /** Writes the access and gives the elements that it read. Leaves for the label if its test fails. */
        List<Operand> write(Access access, String otherwise);

        /** Whether the test fails often enough that another quick way should follow. */
        default boolean isGamble() {
            return false;
        }
    }

    private final Code code;
    private final Values values;
    private final int lanes;
    private final Dense dense;
    private final WideAccess wide;
    private final List<Way> ways;
    private final int firstScatteredWay;
    private final LaneByLane laneByLane;

    Ways(Code code, Values values, VectorKernel kernel, ReadAhead readAhead, Dense dense, Operand privateMemory) {
        this.code = code;
        this.values = values;
        this.dense = dense;
        lanes = kernel.lanes();
        wide = new WideAccess(code, values, kernel);
        ways = List.of(
                new SharedAtomic(code, values, lanes),
                new AtomicLoop(code, values, kernel),
                wide,
                readAhead,
                new ButterflyAccess(code, values, lanes),
                new WindowAccess(code, values, lanes),
                new SelectAccess(code, values, lanes),
                new GatherAccess(code, values, lanes),
                new RowAccess(code, values, lanes));
        firstScatteredWay = ways.indexOf(readAhead) + 1;
        laneByLane = new LaneByLane(code, values, kernel, privateMemory);
    }

    /** Gives the words that were read: vectors, or scalars if the result is uniform. */
    List<Operand> write(Joint joint) {
        Access whole = joint.whole();
        boolean uniform = values.shape(whole.instruction()).isUniform();
        return whole.isLoad() && lanes > 1 && (uniform || new StridedCheck(code, values, lanes).isDense(whole))
                ? loadInPlace(joint, uniform)
                : attempt(0, joint);
    }

    // The slow way leaves a copy of the memory, so that one load serves both and can be folded into its users.
    private List<Operand> loadInPlace(Joint joint, boolean uniform) {
        Access whole = joint.whole();
        int copies = uniform ? 1 : lanes;
        String slow = code.newLabel();
        Operand place = new StridedCheck(code, values, lanes).lowest(whole, (long) whole.bytes() * copies, slow);
        if (code.isTarget(slow)) {
            String quickEnd = code.label();
            String join = code.newLabel();
            code.jump(join);
            code.begin(slow);
            Operand copy = code.offset(Frame.WORKSPACE, WorkspaceLayout.ELEMENTS_OFFSET);
            List<Operand> words = fallBack(joint);
            if (copies > 1) {
                words = List.of(Dense.interleave(code, words));
            }
            for (int i = 0; i < words.size(); i++) {
                code.store(words.get(i), copy, (long) i * whole.element().bytes());
            }
            String slowEnd = code.label();
            code.fallInto(join);
            place = code.phi(place, quickEnd, copy, slowEnd);
        }
        if (copies > 1 && whole.bytes() > joint.element().bytes() && !whole.isVolatile()) {
            Operand memory = code.load(new Type.Vector(whole.element(), whole.count() * lanes), place);
            for (Joint.Part part : joint.parts()) {
                dense.loaded(part.access().instruction(), memory, part.start());
            }
        }
        return wide.load(whole, place);
    }

    private List<Operand> attempt(int firstWay, Joint joint) {
        int chosen = firstWay;
        while (chosen < ways.size() && !ways.get(chosen).suits(joint.whole())) {
            chosen++;
        }
        if (chosen == ways.size()) {
            return writeApart(joint);
        }
        String slow = code.newLabel();
        List<Operand> quick = ways.get(chosen).write(joint.whole(), slow);
        if (!code.isTarget(slow)) {
            return quick;
        }
        String quickEnd = code.label();
        String join = code.newLabel();
        code.jump(join);
        code.begin(slow);
        List<Operand> careful = ways.get(chosen).isGamble() ? attempt(chosen + 1, joint) : fallBack(joint);
        // A narrow element that was cut from a word crosses the join as that word.
        List<Operand> joined = new ArrayList<>();
        for (int i = 0; i < quick.size(); i++) {
            joined.add(
                    code.resize(careful.get(i), code.uncut(quick.get(i)).type().element(), false));
        }
        String slowEnd = code.label();
        code.fallInto(join);
        for (int i = 0; i < quick.size(); i++) {
            Operand word = code.phi(code.uncut(quick.get(i)), quickEnd, joined.get(i), slowEnd);
            joined.set(i, word);
        }
        for (int i = 0; i < quick.size(); i++) {
            joined.set(i, code.resize(joined.get(i), joint.whole().element(), false));
        }
        return joined;
    }

    /** For when a quick way's test has failed. A guess may fail for every vector, so that is worth more code. */
    private List<Operand> fallBack(Joint joint) {
        if (joint.whole().shape(values).kind() != Shape.Kind.GUESSED) {
            return writeApart(joint);
        }
        Joint columns = inColumns(joint);
        return attempt(firstScatteredWay, new Joint(columns.whole().scattered(), columns.parts()));
    }

    // Each part is checked by itself, so one that is out of bounds costs the others nothing.
    private List<Operand> writeApart(Joint joint) {
        int size = joint.element().bytes();
        List<Operand> elements = new ArrayList<>();
        for (Joint.Part part : inColumns(joint).parts()) {
            List<Operand> read = laneByLane.write(part.access());
            for (int i = 0; i < read.size(); i++) {
                while (elements.size() < joint.whole().bytes() / size) {
                    elements.add(read.getFirst().like(0));
                }
                elements.set(part.start() / size + i, read.get(i));
            }
        }
        return elements.isEmpty()
                ? elements
                : Packing.pack(code, elements, joint.whole().element());
    }

    // If the parts kept their own inputs, the quick way would have to work those out too.
    private Joint inColumns(Joint joint) {
        if (!joint.whole().isInterleaved()) {
            return joint;
        }
        Operand memory = joint.whole().inputs().getFirst();
        List<Joint.Part> parts = new ArrayList<>();
        for (Joint.Part part : joint.parts()) {
            parts.add(new Joint.Part(withColumns(part.access(), memory, part.start()), part.start()));
        }
        return new Joint(withColumns(joint.whole(), memory, 0), parts);
    }

    private Access withColumns(Access access, Operand memory, int start) {
        List<Operand> columns = new ArrayList<>();
        for (int i = 0; i < access.count(); i++) {
            columns.add(dense.column(memory, start / access.element().bytes() + i, access.element()));
        }
        return access.with(columns);
    }
}
