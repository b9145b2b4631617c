package org.cruller.backend.passes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** Replaces calls by copies of their callees, and the calls in those copies too. */
public final class Inliner {
    /** The most instructions that a function may grow to. */
    public static final int MAX_INSTRUCTIONS = 500_000;

    /** Chooses the calls to inline. */
    public interface Callees {
        /** The function to put in the call's place, which is only read; null leaves the call. */
        @Nullable
        Function resolve(Instruction call);
    }

    /** The chain of inlined functions that a call came from. */
    private record Frame(Function function, @Nullable Frame caller) {}

    private final Function caller;
    private final Callees callees;
    private final Frame outermost;
    private final Map<Instruction, Frame> frames = new HashMap<>();
    private final Map<Value, Value> results = new HashMap<>();
    private final List<Instruction> allocations = new ArrayList<>();
    private final List<Block> continuations = new ArrayList<>();
    private int size;

    private Inliner(Function caller, Callees callees) {
        this.caller = caller;
        this.callees = callees;
        this.outermost = new Frame(caller, null);
        this.size = caller.instructions().size();
    }

    /**
     * Code that has no place in the source, such as the library's, takes that of its call.
     *
     * @throws IrException for recursion, a call that does not fit its callee, or growth past the limit
     */
    public static boolean run(Function caller, Callees callees) {
        Inliner inliner = new Inliner(caller, callees);
        // The list grows by the blocks of each copy, which are then searched in their turn.
        for (int i = 0; i < caller.blocks().size(); i++) {
            inliner.expand(caller.blocks().get(i));
        }
        caller.blocks().addAll(inliner.continuations);
        caller.entry().instructions().addAll(0, inliner.allocations);
        caller.replaceUses(inliner.results);
        return !inliner.results.isEmpty();
    }

    private void expand(Block block) {
        Deque<Instruction> pending = new ArrayDeque<>(block.instructions());
        block.instructions().clear();
        Builder builder = new Builder(block);
        while (!pending.isEmpty()) {
            Instruction instruction = pending.pop();
            Function callee = instruction.op() == Op.CALL ? callee(instruction) : null;
            if (callee == null) {
                builder.add(instruction);
                continue;
            }
            List<Block> body = copy(callee, instruction);
            if (body.size() > 1) {
                splice(builder, instruction, body);
                continue;
            }
            List<Instruction> straight = body.getFirst().instructions();
            List<Value> returned = straight.removeLast().operands();
            results.put(instruction, returned.isEmpty() ? Constant.zero(Type.VOID) : returned.getFirst());
            for (Instruction copy : straight.reversed()) {
                pending.push(copy);
            }
        }
        if (builder.block() != block) {
            for (Block successor : builder.block().successors()) {
                successor.replacePredecessor(block, builder.block());
            }
        }
    }

    private @Nullable Function callee(Instruction call) {
        call.replaceOperands(results);
        return callees.resolve(call);
    }

    /** Jumps to the body, and goes on in a new block that its returns lead to. */
    private void splice(Builder builder, Instruction call, List<Block> body) {
        builder.at(call.source());
        builder.jump(body.getFirst());
        Block after = new Block();
        Instruction result = Instruction.phi(call.type());
        for (Block block : body) {
            if (block.terminator().op() == Op.RETURN) {
                for (Value returned : block.instructions().removeLast().operands()) {
                    result.addIncoming(block, returned);
                }
                builder.moveTo(block);
                builder.jump(after);
            }
        }
        caller.blocks().addAll(body);
        builder.moveTo(after);
        continuations.add(after);
        results.put(call, result.operands().isEmpty() ? Constant.zero(call.type()) : builder.add(result));
    }

    private List<Block> copy(Function callee, Instruction call) {
        Frame frame = enter(callee, call);
        Map<Value, Value> values = new HashMap<>();
        Map<Block, Block> blocks = new HashMap<>();
        for (Parameter parameter : callee.parameters()) {
            values.put(parameter, call.operand(parameter.index()));
        }
        List<Block> body = new ArrayList<>();
        for (Block original : callee.blocks()) {
            Block block = new Block();
            blocks.put(original, block);
            body.add(block);
            for (Instruction instruction : original.instructions()) {
                SourceLine source = instruction.source().line() > 0 ? instruction.source() : call.source();
                Instruction copy = new Instruction(
                        instruction.op(), instruction.type(), instruction.detail(), instruction.operands(), source);
                copy.targets().addAll(instruction.targets());
                values.put(instruction, copy);
                (copy.op() == Op.ALLOCATE ? allocations : block.instructions()).add(copy);
                if (copy.op() == Op.CALL) {
                    frames.put(copy, frame);
                }
            }
            grow(original.instructions().size());
        }
        for (Block block : body) {
            for (Instruction copy : block.instructions()) {
                for (int i = 0; i < copy.operands().size(); i++) {
                    copy.operands().set(i, values.getOrDefault(copy.operand(i), copy.operand(i)));
                }
                for (int i = 0; i < copy.targets().size(); i++) {
                    copy.targets()
                            .set(i, requireNonNull(blocks.get(copy.targets().get(i))));
                }
            }
        }
        return body;
    }

    private Frame enter(Function callee, Instruction call) {
        Frame enclosing = frames.getOrDefault(call, outermost);
        for (Frame frame = enclosing; frame != null; frame = frame.caller()) {
            if (frame.function() == callee) {
                throw new IrException(
                        call.source(), "function '" + callee.name() + "' is recursive, which OpenCL C forbids");
            }
        }
        boolean fits = call.type().equals(callee.result())
                && call.operands().size() == callee.parameters().size();
        for (Parameter parameter : callee.parameters()) {
            fits = fits
                    && parameter.type().equals(call.operand(parameter.index()).type());
        }
        if (!fits) {
            throw new IrException(call.source(), "the call of '" + callee.name() + "' does not match its definition");
        }
        return new Frame(callee, enclosing);
    }

    private void grow(int instructions) {
        size += instructions;
        if (size > MAX_INSTRUCTIONS) {
            throw new IrException("'" + caller.name() + "' has more than " + MAX_INSTRUCTIONS
                    + " instructions once its calls are inlined, which is the limit");
        }
    }
}
