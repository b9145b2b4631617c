package org.cruller.backend.codegen;

import static java.util.Objects.requireNonNull;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.Divergence;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.Shape;
import org.cruller.backend.vectorize.VectorKernel;
import org.jspecify.annotations.Nullable;

/**
 * Writes loads, stores and atomics. Each tries the quickest way that its offset's shape allows, under one test for the
 * whole vector, and otherwise goes lane by lane.
 */
final class Accesses {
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
    private final Frame frame;
    private final VectorKernel kernel;
    private final Values values;
    private final Divergence divergence;
    private final Operand privateMemory;
    private final Overlaps overlaps;
    private final ReadAhead readAhead;
    private final List<Way> ways;
    private final LaneByLane laneByLane;
    private final Map<Instruction, List<Operand>> readEarly = new HashMap<>();
    private @Nullable Neighbours neighbours;

    Accesses(Code code, Frame frame, VectorKernel kernel, Values values, Divergence divergence, Operand privateMemory) {
        this.code = code;
        this.frame = frame;
        this.kernel = kernel;
        this.values = values;
        this.divergence = divergence;
        this.privateMemory = privateMemory;
        int lanes = kernel.lanes();
        overlaps = new Overlaps(kernel);
        readAhead = new ReadAhead(code, values, overlaps, divergence);
        ways = List.of(
                new SharedAtomic(code, values, lanes),
                new AtomicLoop(code, values, divergence, lanes),
                new WideAccess(code, values, lanes),
                readAhead,
                new GatherAccess(code, values, lanes),
                new RowAccess(code, values, lanes));
        laneByLane = new LaneByLane(code, values, kernel, privateMemory);
    }

    /** Begins a block, and gives its instructions in the order to write them. */
    List<Instruction> enter(Block block) {
        readAhead.enter(block);
        neighbours = new Neighbours(block, overlaps, divergence);
        return neighbours.order();
    }

    /** Gives the elements that were read: vectors, or scalars if the result is uniform. */
    List<Operand> write(Instruction instruction, Operand mask) {
        List<Neighbours.Member> run = requireNonNull(neighbours).runAt(instruction);
        if (run != null) {
            List<Part> parts = new ArrayList<>();
            Access.Area area = areaOf(instruction);
            for (Neighbours.Member member : run) {
                parts.add(new Part(describe(member.access(), area, mask), (int)
                        (member.start() - run.getFirst().start())));
            }
            writeTogether(parts, area.cutTo(run.getFirst().form().reach(), code));
        } else if (!neighbours.isInRun(instruction)) {
            Access.Area area = areaOf(instruction);
            writeTogether(List.of(new Part(describe(instruction, area, mask), 0)), area);
        }
        return readEarly.getOrDefault(instruction, List.of());
    }

    /** One of the accesses that are made as one, that many bytes above the lowest. */
    private record Part(Access access, int start) {}

    private void writeTogether(List<Part> parts, Access.Area area) {
        Access lowest = parts.getFirst().access();
        int bytes = parts.getLast().start() + parts.getLast().access().bytes();
        List<Operand> inputs = new ArrayList<>();
        for (Part part : parts) {

            inputs.addAll(part.access().inputs());
        }
        Type word = wordFor(lowest, bytes);
        Access whole = new Access(
                lowest.instruction(),
                area,
                lowest.mask(),
                word,
                bytes / word.bytes(),
                inputs.isEmpty() ? inputs : Packing.pack(code, inputs, word));
        List<Operand> words = attempt(0, whole, parts);
        for (Part part : words.isEmpty() ? List.<Part>of() : parts) {
            Access access = part.access();
            List<Operand> elements = new ArrayList<>();
            for (int i = 0; i < access.count(); i++) {
                elements.add(Packing.unpack(
                        code, words, part.start() + i * access.element().bytes(), access.element()));
            }
            readEarly.put(access.instruction(), elements);
        }
    }

    private Type wordFor(Access access, int bytes) {
        Shape shape = values.shape(access.offset());
        long stride = shape.isVarying() ? bytes : shape.stride();
        long widest = Math.min(Long.lowestOneBit(stride | bytes), Integer.BYTES);
        return stride != 0 && widest > access.element().bytes()
                ? new Type.Int((int) widest * Byte.SIZE)
                : access.element();
    }

    private List<Operand> attempt(int firstWay, Access whole, List<Part> parts) {
        int chosen = firstWay;
        while (chosen < ways.size() && !ways.get(chosen).suits(whole)) {
            chosen++;
        }
        if (chosen == ways.size()) {
            return writeApart(whole, parts);
        }
        String slow = code.newLabel();
        List<Operand> quick = ways.get(chosen).write(whole, slow);
        if (!code.isTarget(slow)) {
            return quick;
        }
        String quickEnd = code.label();
        String join = code.newLabel();
        code.jump(join);
        code.begin(slow);
        List<Operand> careful = attempt(ways.get(chosen).isGamble() ? chosen + 1 : ways.size(), whole, parts);
        // A narrow element that was cut from a word crosses the join as that word.
        List<Operand> joined = new ArrayList<>();
        for (int i = 0; i < quick.size(); i++) {
            joined.add(
                    code.resize(careful.get(i), code.uncut(quick.get(i)).type().element(), false));
        }
        String slowEnd = code.label();
        code.fallInto(join);
        for (int i = 0; i < quick.size(); i++) {
            joined.set(i, code.phi(code.uncut(quick.get(i)), quickEnd, joined.get(i), slowEnd));
        }
        joined.replaceAll(word -> code.resize(word, whole.element(), false));
        return joined;
    }

    // Each part is checked by itself, so one that is out of bounds costs the others nothing.
    private List<Operand> writeApart(Access whole, List<Part> parts) {
        Type element = parts.getFirst().access().element();
        List<Operand> elements = new ArrayList<>();
        for (Part part : parts) {
            List<Operand> read = laneByLane.write(part.access());
            for (int i = 0; i < read.size(); i++) {
                while (elements.size() < whole.bytes() / element.bytes()) {
                    elements.add(read.getFirst().like(0));
                }
                elements.set(part.start() / element.bytes() + i, read.get(i));
            }
        }
        return elements.isEmpty() ? elements : Packing.pack(code, elements, whole.element());
    }

    private Access describe(Instruction instruction, Access.Area area, Operand mask) {
        List<Operand> inputs = new ArrayList<>();
        for (Value input :
                instruction.operands().subList(2, instruction.operands().size())) {
            inputs.add(values.vector(input));
        }
        return new Access(instruction, area, mask, Access.elementOf(instruction), Access.countOf(instruction), inputs);
    }

    private Access.Area areaOf(Instruction instruction) {
        Region region = kernel.memory().regionOf(instruction);
        if (region instanceof Region.Anywhere) {
            Operand range = frame.newRange();
            return new Access.Area(
                    region,
                    code.load(Operand.POINTER, range, Dispatch.RANGE_HOST_OFFSET),
                    code.load(I64, range, Dispatch.RANGE_SIZE_OFFSET),
                    code.load(I64, range, Dispatch.RANGE_GPU_OFFSET),
                    range);
        }
        Frame.Bounds bounds = region instanceof Region.Private variable
                ? new Frame.Bounds(code.offset(privateMemory, variable.offset() * kernel.lanes()), i64(variable.size()))
                : frame.boundsOf(region);
        boolean forbidden = instruction.op() != Op.LOAD
                && (region instanceof Region.ConstantVariable || region instanceof Region.ByValue);
        return new Access.Area(region, bounds.base(), forbidden ? i64(0) : bounds.size(), i64(0), null);
    }
}
