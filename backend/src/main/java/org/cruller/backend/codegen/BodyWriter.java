package org.cruller.backend.codegen;

import static java.util.Objects.requireNonNull;
import static org.cruller.backend.ir.Type.I32;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Combiner;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.ImageField;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.Pause;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem;
import org.cruller.backend.vectorize.Divergence;
import org.cruller.backend.vectorize.Linearization;
import org.cruller.backend.vectorize.Schedule;
import org.cruller.backend.vectorize.VectorKernel;

/** Writes a continuation for one vector of work-items: its blocks in their linearized order, under their masks. */
final class BodyWriter {
    private final Code code;
    private final VectorKernel kernel;
    private final Frame frame;
    private final Carried carried;
    private final Position position;
    private final Linearization linearization;
    private final Schedule schedule;
    private final Masks masks;
    private final Values values;
    private final Accesses accesses;
    private final Dense dense;
    private final Accumulators accumulators;
    private final CrossLane crossLane;
    private final NarrowInts narrowInts;
    private final Map<Block, String> labels = new HashMap<>();
    private final Map<Block, Operand> blockMasks = new HashMap<>();
    // Where edges leave their lanes for a block, and their values for its phis.
    private final Map<Object, Code.Variable> variables = new HashMap<>();
    private final Map<Value, List<Operand>> loadedElements = new HashMap<>();

    BodyWriter(Code code, VectorKernel kernel, Frame frame, Carried carried, Position position, Divergence divergence) {
        this.code = code;
        this.kernel = kernel;
        this.frame = frame;
        this.carried = carried;
        this.position = position;
        linearization = divergence.linearization();
        schedule = linearization.schedule();
        masks = new Masks(code, kernel.lanes());
        values = new Values(code, frame, divergence, kernel.lanes());
        crossLane = new CrossLane(code, values, kernel.lanes());
        narrowInts = new NarrowInts(code, divergence);
        dense = new Dense(code, values, kernel.lanes());
        accumulators = new Accumulators(divergence, dense);
        accesses = new Accesses(code, frame, kernel, values, divergence, dense, position.memory());
    }

    /** Writes the blocks, which end with a jump to the label. */
    void write(Operand entryMask, String end) {
        for (Block block : schedule.blocks()) {
            labels.put(block, code.newLabel());
        }
        code.jump(labelOf(schedule.blocks().getFirst()));
        for (Block block : schedule.blocks()) {
            code.begin(labelOf(block));
            crossLane.broadcasts().enter(block);
            accumulators.enter();
            Block parent = schedule.parent(block);
            Operand mask = !linearization.inheritsMask(block)
                    ? read(block, entryMask.type())
                    : parent == null ? entryMask : requireNonNull(blockMasks.get(parent));
            blockMasks.put(block, mask);
            Block skip = linearization.skip(block);
            if (skip != null) {
                skipIfEmpty(block, mask, labelOf(skip));
            }
            for (Instruction instruction : accesses.enter(block)) {
                if (!instruction.op().isTerminator()) {
                    write(instruction, mask);
                    crossLane.broadcasts().written(instruction);
                    accumulators.written(instruction);
                }
            }
            for (Block child : schedule.children(block)) {
                clear(child);
            }
            leave(block, mask, end);
        }
    }

    private void skipIfEmpty(Block block, Operand mask, String skip) {
        boolean callsLibrary = false;
        for (Instruction instruction : block.instructions()) {
            callsLibrary |= instruction.op() == Op.MATH || instruction.op() == Op.FREM;
        }
        if (!callsLibrary) {
            code.proceedIf(masks.any(mask), skip);
            return;
        }
        // Built-ins call the library only for rare arguments, and the spills around a call belong on that path.
        String rare = code.newLabel();
        code.expect(code.not(masks.any(mask)), rare);
        code.jump(skip);
        code.begin(rare);
    }

    private void write(Instruction instruction, Operand mask) {
        switch (instruction.op()) {
            case PHI -> values.put(instruction, readPhi(instruction));
            case LOAD, STORE, ATOMIC -> {
                List<Operand> elements = accesses.write(instruction, mask);
                if (instruction.type() instanceof Type.Vector) {
                    loadedElements.put(instruction, elements);
                } else if (!elements.isEmpty()) {
                    values.put(instruction, elements.getFirst());
                }
            }
            case EXTRACT -> {
                int index = (int) ((Constant) instruction.operand(1)).bits();
                values.put(
                        instruction,
                        instruction.operand(0) instanceof Parameter parameter
                                ? frame.argument(parameter, index)
                                : requireNonNull(loadedElements.get(instruction.operand(0)))
                                        .get(index));
            }
            case WORK_ITEM -> values.put(instruction, answer((WorkItem) instruction.detail()));
            case IMAGE_INFO -> {
                int bti = (int) ((Constant) instruction.operand(0)).bits();
                values.put(instruction, frame.dispatched(I32, Dispatch.imageFieldOffset(bti, (ImageField)
                        instruction.detail())));
            }
            case REGION_ADDRESS ->
                values.put(
                        instruction, frame.addressOf(kernel.memory().regions().get(index(instruction))));
            case SUB_GROUP_LANE, SHUFFLE, REDUCE, SCAN -> values.put(instruction, crossLane.write(instruction, mask));
            case ACCUMULATE -> {
                Operand value = crossLane.firstLane(instruction.operand(0), mask);
                values.put(instruction, carried.total().add((Combiner) instruction.detail(), value));
            }
            case ACCUMULATED -> values.put(instruction, carried.total().last(instruction.type()));
            // The lanes run in step.
            case SUB_GROUP_BARRIER -> {}
            case PAUSE -> Coroutine.pause(code, (Pause) instruction.detail());
            case CALC_TIMESTAMP, STORE_PROFILING -> {
                Operand entryMask =
                        requireNonNull(blockMasks.get(schedule.blocks().getFirst()));
                frame.probes().write(instruction, values, position, entryMask, mask);
            }
            case CHECK -> Announcement.write(code, frame, values, position, instruction, mask);
            case FENCE -> code.statement("fence seq_cst");
            case SAVE -> {
                Operand value =
                        values.get(instruction.operand(0), kernel.byLane().shape(index(instruction)));
                carried.save(index(instruction), value, position.memory());
            }
            case RESTORE ->
                values.put(instruction, carried.restore(index(instruction), heldAs(instruction), position.memory()));
            case YIELD -> carried.yieldTo(index(instruction), position.memory(), mask);
            default -> values.compute(instruction, mask);
        }
    }

    private Operand answer(WorkItem question) {
        return switch (question.query()) {
            case GROUP_ID -> position.group().get(question.dimension());
            case LOCAL_ID -> position.local().get(question.dimension());
            case GLOBAL_ID -> position.global().get(question.dimension());
            default ->
                frame.shared(
                        question.query(), question.query() == WorkItem.Query.DIMENSIONS ? 0 : question.dimension());
        };
    }

    private void clear(Block block) {
        if (!linearization.inheritsMask(block)) {
            assign(block, masks.all().like(0));
        }
        for (Instruction phi : block.phis()) {
            assign(phi, Operand.constant(keptAs(phi), 0));
        }
    }

    private void leave(Block block, Operand mask, String end) {
        List<Block> successors = block.successors();
        if (successors.size() == 2 && !linearization.isDivergent(block)) {
            List<String> edges = List.of(code.newLabel(), code.newLabel());
            code.branch(values.strided(block.terminator().operand(0)).base(), edges.get(0), edges.get(1));
            for (int i = 0; i < 2; i++) {
                code.begin(edges.get(i));
                take(block, successors.get(i), mask);
                code.jump(labelOf(requireNonNull(linearization.next(block, i))));
            }
            return;
        }
        if (successors.size() == 2) {
            Operand condition = values.vector(block.terminator().operand(0));
            take(block, successors.get(0), code.and(mask, condition));
            take(block, successors.get(1), code.and(mask, code.not(condition)));
        } else if (successors.size() == 1) {
            take(block, successors.getFirst(), mask);
        }
        Block next = linearization.next(block, 0);
        code.jump(next == null ? end : labelOf(next));
    }

    private void take(Block from, Block to, Operand lanes) {
        boolean first = schedule.loops().isHeader(to) || isFirstEdge(from, to);
        if (!linearization.inheritsMask(to)) {
            assign(to, first ? lanes : code.binary("or", read(to, lanes.type()), lanes));
        }
        for (Instruction phi : to.phis()) {
            List<Value> group = accumulators.groupOf(phi);
            if (group != null) {
                if (phi == group.getFirst()) {
                    assign(group, accumulators.incoming(group, from));
                }
                continue;
            }
            Operand value = accumulators.result(phi.incoming(from));
            value = value != null ? value : values.get(phi.incoming(from), values.shape(phi));
            value = narrowInts.widens(phi) ? narrowInts.loose(value) : value;
            assign(
                    phi,
                    first || !linearization.mixesLanes(to)
                            ? value
                            : code.select(lanes, value, read(phi, value.type())));
        }
    }

    private Operand readPhi(Instruction phi) {
        List<Value> group = accumulators.groupOf(phi);
        if (group == null) {
            return code.resize(read(phi, keptAs(phi)), phi.type(), false);
        }
        if (phi == group.getFirst()) {
            dense.hold(group, read(group, new Type.Vector(phi.type(), kernel.lanes() * group.size())));
        }
        return requireNonNull(dense.columnOf(phi));
    }

    private boolean isFirstEdge(Block from, Block to) {
        for (Block other : schedule.predecessors(to)) {
            if (schedule.position(other) < schedule.position(from)) {
                return false;
            }
        }
        return schedule.loops().outermostLeft(from, to) == null;
    }

    private Operand read(Object key, Type type) {
        return masks.get(variables.computeIfAbsent(key, _ -> masks.variable(type)), type);
    }

    private void assign(Object key, Operand value) {
        masks.set(variables.computeIfAbsent(key, _ -> masks.variable(value.type())), value);
    }

    private Type heldAs(Instruction instruction) {
        return values.heldAs(instruction.type(), values.shape(instruction));
    }

    private Type keptAs(Instruction phi) {
        return narrowInts.widens(phi) ? heldAs(phi).withElement(I32) : heldAs(phi);
    }

    private String labelOf(Block block) {
        return requireNonNull(labels.get(block));
    }

    private static int index(Instruction instruction) {
        return ((Detail.Index) instruction.detail()).index();
    }
}
