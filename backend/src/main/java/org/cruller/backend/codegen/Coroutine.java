package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I1;
import static org.cruller.backend.ir.Type.I64;
import static org.cruller.backend.ir.Type.I8;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Pause;
import org.cruller.backend.vectorize.Divergence;
import org.cruller.backend.vectorize.VectorKernel;

/** Writes a kernel that pauses as an LLVM coroutine, of which each sub-group has its own. {@link Turns} runs them. */
final class Coroutine {
    static final String NAME = "sub.group";

    /** A sub-group's states. */
    static final int READY = 0;

    static final int AT_BARRIER = 1;
    static final int ENDED = 2;

    private static final String SUSPENDED = "suspended";
    private static final Operand STATE = new Operand(Operand.POINTER, "%state");

    private Coroutine() {}

    /** Runs a sub-group up to its first pause, and gives its handle, which the caller frees. */
    static Operand start(
            Code caller, VectorKernel kernel, WorkspaceLayout layout, Position position, Operand mask, Operand state) {
        List<Operand> arguments = new ArrayList<>(List.of(Frame.DISPATCH, Frame.WORKSPACE, state));
        arguments.addAll(position.group());
        arguments.addAll(position.local());
        arguments.addAll(position.global());
        arguments.add(position.memory());
        arguments.add(new Masks(caller, kernel.lanes()).bits(mask));
        if (caller.file().claim(NAME)) {
            List<Operand> parameters = new ArrayList<>(List.of(Frame.DISPATCH, Frame.WORKSPACE, STATE));
            for (Operand argument : arguments.subList(parameters.size(), arguments.size())) {
                parameters.add(new Operand(argument.type(), "%a" + parameters.size()));
            }
            define(new Code(caller.file()), kernel, layout, parameters);
        }
        return caller.call(Operand.POINTER, NAME, "", arguments.toArray(new Operand[0]));
    }

    static void pause(Code code, Pause until) {
        code.store(i64(until == Pause.FOR_A_TURN ? READY : AT_BARRIER), STATE);
        Operand outcome = code.value(I8, "call i8 @llvm.coro.suspend(token none, i1 false)");
        String resumed = code.newLabel();
        code.statement("switch " + outcome + ", label %" + SUSPENDED + " [i8 0, label %" + resumed + "]");
        code.begin(resumed);
    }

    private static void define(Code code, VectorKernel kernel, WorkspaceLayout layout, List<Operand> parameters) {
        code.file().add("""
                declare token @llvm.coro.id(i32, ptr, ptr, ptr)
                declare ptr @llvm.coro.begin(token, ptr)
                declare i8 @llvm.coro.suspend(token, i1)
                declare i1 @llvm.coro.end(ptr, i1, token)""");
        code.statement("%id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)");
        Operand alignment = code.call(I64, "llvm.coro.align.i64", "");
        Operand size = code.call(I64, "llvm.coro.size.i64", "");
        Operand memory = code.call(Operand.POINTER, "aligned_alloc", "", alignment, size);
        Operand handle = code.value(Operand.POINTER, "call ptr @llvm.coro.begin(token %id, " + memory + ")");

        Position position = new Position(
                parameters.subList(3, 6), parameters.subList(6, 9), parameters.subList(9, 12), parameters.get(12));
        Divergence body = kernel.byLane().continuations().getFirst();
        String end = code.newLabel();
        new BodyWriter(code, kernel, new Frame(code, kernel, layout), new Carried(code, kernel), position, body)
                .write(new Masks(code, kernel.lanes()).fromBits(parameters.getLast()), end);
        code.begin(end);
        code.store(i64(ENDED), STATE);
        code.fallInto(SUSPENDED);
        code.value(I1, "call i1 @llvm.coro.end(" + handle + ", i1 false, token none)");
        code.statement("ret " + handle);
        code.define("internal ptr @" + NAME, parameters, "presplitcoroutine");
    }
}
