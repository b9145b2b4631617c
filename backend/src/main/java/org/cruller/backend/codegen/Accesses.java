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

/** Writes loads, stores and atomics. It joins neighbours, packs narrow elements into words, and hands on to {@link Ways}. */
final class Accesses {
    private final Code code;
    private final Frame frame;
    private final VectorKernel kernel;
    private final Values values;
    private final Divergence divergence;
    private final Operand privateMemory;

    private final ReadAhead readAhead;
    private final Dense dense;
    private final Ways ways;
    private final Map<Instruction, List<Operand>> readEarly = new HashMap<>();
    private @Nullable Neighbours neighbours;

    Accesses(
            Code code,
            Frame frame,
            VectorKernel kernel,
            Values values,
            Divergence divergence,
            Dense dense,
            Operand privateMemory) {
        this.code = code;
        this.frame = frame;
        this.kernel = kernel;
        this.values = values;
        this.divergence = divergence;
        this.privateMemory = privateMemory;

        readAhead = new ReadAhead(code, values, kernel, divergence);
        this.dense = dense;
        ways = new Ways(code, values, kernel, readAhead, dense, privateMemory);
    }

    /** Begins a block, and gives its instructions in the order to write them. */
    List<Instruction> enter(Block block) {
        readAhead.enter(block);
        neighbours = new Neighbours(block, kernel, divergence);
        return neighbours.order();
    }

    /** Gives the elements that were read: vectors, or scalars if the result is uniform. */
    List<Operand> write(Instruction instruction, Operand mask) {
        List<Neighbours.Member> run = requireNonNull(neighbours).runAt(instruction);
        if (run != null) {
            List<Joint.Part> parts = new ArrayList<>();
            Access.Area area = areaOf(instruction);
            for (Neighbours.Member member : run) {
                parts.add(new Joint.Part(describe(member.access(), area, mask), (int)
                        (member.start() - run.getFirst().start())));
            }
            writeTogether(parts, area.cutTo(run.getFirst().form().reach(), code));
        } else if (!neighbours.isInRun(instruction)) {
            Access.Area area = areaOf(instruction);
            Access access = describe(instruction, area, mask);
            Atomics.orderBefore(code, access);
            writeTogether(List.of(new Joint.Part(access, 0)), area);
            Atomics.orderAfter(code, access);
        }
        return readEarly.getOrDefault(instruction, List.of());
    }

    private void writeTogether(List<Joint.Part> parts, Access.Area area) {
        Access lowest = parts.getFirst().access();
        int bytes = parts.getLast().start() + parts.getLast().access().bytes();
        Type word = wordFor(lowest, bytes);
        Access whole = new Access(lowest.instruction(), area, lowest.mask(), word, bytes / word.bytes(), List.of());
        List<Operand> words = ways.write(new Joint(whole.isLoad() ? whole : whole.with(inputs(whole, parts)), parts));
        for (Joint.Part part : words.isEmpty() ? List.<Joint.Part>of() : parts) {
            Access access = part.access();
            List<Operand> elements = new ArrayList<>();
            for (int i = 0; i < access.count(); i++) {
                elements.add(Packing.unpack(
                        code, words, part.start() + i * access.element().bytes(), access.element()));
            }
            readEarly.put(access.instruction(), elements);
        }
    }

    private List<Operand> inputs(Access whole, List<Joint.Part> parts) {
        List<Value> elements = new ArrayList<>();
        List<Operand> vectors = new ArrayList<>();
        for (Joint.Part part : parts) {
            List<Value> operands = part.access().instruction().operands();
            elements.addAll(operands.subList(2, operands.size()));
            vectors.addAll(part.access().inputs());
        }
        boolean isDense = !whole.isAtomic() && new StridedCheck(code, values, kernel.lanes()).isDense(whole);
        Operand memory = isDense ? dense.of(elements) : null;
        return memory != null
                ? List.of(dense.as(memory, whole.element()))
                : Packing.pack(code, vectors, whole.element());
    }

    private Type wordFor(Access access, int bytes) {
        Shape shape = values.shape(access.offset());
        long stride = shape.isVarying() ? bytes : shape.stride();
        long widest = Math.min(Long.lowestOneBit(stride | bytes), Integer.BYTES);
        return stride != 0 && widest > access.element().bytes()
                ? new Type.Int((int) widest * Byte.SIZE)
                : access.element();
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
