package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.POINTER;
import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;
import static org.cruller.backend.ir.Type.I32;

import java.util.List;
import java.util.stream.IntStream;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.LlvmFile;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.gen9.flow.Facts;
import org.cruller.backend.gen9.flow.Storage;
import org.cruller.backend.gen9.flow.ThreadFlow;
import org.cruller.backend.gen9.flow.ThreadShape;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.gen9.isa.Message;
import org.cruller.backend.gen9.isa.Opcode;
import org.cruller.backend.gen9.isa.Service;
import org.cruller.backend.gen9.isa.Services;
import org.jspecify.annotations.Nullable;

/**
 * Writes the function that runs one hardware thread, from its start or from a barrier to the next barrier or its end. It
 * returns where to resume.
 */
final class ThreadWriter {
    static final String NAME = "thread";
    static final int START = 0;
    static final int ENDED = -1;

    private static final Operand OWN = new Operand(POINTER, "%own");
    private static final Operand RESUME = new Operand(I32, "%resume");
    private static final String STOPPED = "stopped";

    /** With more messages than this, LLVM would take longer over their fast paths than those are likely to save. */
    private static final int MOST_INLINE_MESSAGES = 400;

    private final Code code;
    private final Position at;
    private final ThreadFlow flow;
    private final Needs needs;
    private final Enables enables;
    private final Regions regions;
    private final Branches branches;
    private final boolean isStoppable;
    private final boolean isSmall;

    ThreadWriter(LlvmFile file, Facts facts, Needs needs, Usage usage, boolean isStoppable) {
        this.needs = needs;
        this.isStoppable = isStoppable;
        code = new Code(file);
        at = new Position(code, facts, usage);
        flow = facts.flow();
        enables = new Enables(at);
        regions = new Regions(at, enables);
        branches = new Branches(at, regions, enables);
        isSmall = IntStream.range(0, flow.size())
                        .filter(i -> flow.at(i).opcode().isSend())
                        .count()
                <= MOST_INLINE_MESSAGES;
    }

    void write() {
        enter();
        for (int index = 0; index < flow.size(); index++) {
            at.moveTo(index);
            if (flow.beginsBlock(index)) {
                code.begin(Branches.label(index));
                pollIfLoop(index);
            }
            try {
                branches.collect();
                translate(at.instruction());
            } catch (IsaException e) {
                throw e.at(at.instruction());
            }
        }
        code.begin(STOPPED);
        code.statement("ret " + i32(ENDED));
        code.define(
                "internal i32 @" + NAME,
                List.of(
                        unaliased(ThreadAbi.DISPATCH),
                        unaliased(ThreadAbi.LAUNCH),
                        ThreadAbi.WORKSPACE,
                        unaliased(ThreadAbi.STATE),
                        unaliased(OWN),
                        Enables.DISPATCHED,
                        RESUME),
                "noinline");
    }

    private void enter() {
        String start = code.newLabel();
        StringBuilder cases = new StringBuilder();
        for (int index = 0; index < flow.size(); index++) {
            if (flow.isBarrier(index)) {
                cases.append(" i32 " + (index + 1) + ", label %resume" + index);
            }
        }
        code.statement("switch " + RESUME + ", label %" + start + " [" + cases + " ]");
        code.begin(start);
        Operand shared = code.load(POINTER, ThreadAbi.LAUNCH, ThreadAbi.SHARED_REGISTERS);
        for (int register = 0; register < Storage.REGISTERS; register++) {
            int number = register;
            at.homes.initialise(register, () -> payloadOf(number, shared));
        }
        enables.setActive(enables.dispatched());
        code.jump(Branches.label(0));
    }

    /** A thread starts with its header in r0, then its own registers, then the shared ones. */
    private @Nullable Operand payloadOf(int register, Operand shared) {
        ThreadShape shape = at.facts.shape();
        int afterOwn = register - 1 - shape.ownRegisters();
        if (register == 0) {
            return code.offset(ThreadAbi.STATE, ThreadAbi.STATE_HEADER);
        }
        if (afterOwn < 0) {
            return code.offset(OWN, (register - 1L) * REGISTER_BYTES);
        }
        return afterOwn < shape.sharedRegisters() ? code.offset(shared, (long) afterOwn * REGISTER_BYTES) : null;
    }

    private void pollIfLoop(int index) {
        if (isStoppable && flow.graph().isLoopHead(index)) {
            leaveIfStopped(code, STOPPED);
        }
    }

    static void leaveIfStopped(Code code, String label) {
        Operand stop = code.load(I32, code.offset(ThreadAbi.DISPATCH, Dispatch.STOP_OFFSET), true);
        code.expect(code.compare("eq", stop, 0), label);
    }

    private void translate(EuInstruction instruction) {
        int index = at.index();
        if (instruction.opcode().isControl()) {
            branches.translate();
            return;
        }
        if (instruction.extra() instanceof Message message) {
            send(message);
        } else if (flow.isBarrier(index)) {
            branches.save();
            code.statement("ret " + i32(index + 1));
            code.begin("resume" + index);
            at.homes.restore();
            branches.restore();
        } else if (instruction.opcode() != Opcode.NOP) {
            new Arithmetic(at, regions, enables).translate();
        }
        if (instruction.endsThread()) {
            code.statement("ret " + i32(ENDED));
        } else if (flow.beginsBlock(index + 1)) {
            code.jump(Branches.label(index + 1));
        }
    }

    private void send(Message message) {
        Exchange exchange = new Exchange(at, regions, enables);
        DataPort port = new DataPort(at, exchange, isSmall);
        switch (Services.of(message)) {
            case Service.Scattered request -> port.scattered(request);
            case Service.Update request -> port.update(request);
            case Service.Block request -> port.block(request);
            case Service.Scratch request -> port.scratch(request);
            case Service.Pixels request ->
                new PixelPort(code, exchange, request)
                        .translate(
                                needs.images().indexOf(ImageUse.of(request)),
                                message.sharedFunction() == Message.SAMPLER);
            case Service.MediaBlock request ->
                MediaBlockPort.translate(code, exchange, request, needs.images().indexOf(ImageUse.of(request)));
            case Service.Signal signal -> {
                // A thread stops at the wait that follows a barrier's message.
                if (signal == Service.Signal.FENCE) {
                    code.statement("fence acq_rel");
                }
            }
        }
        exchange.finish();
    }

    private static Operand unaliased(Operand pointer) {
        return new Operand(POINTER, "noalias " + pointer.text());
    }
}
