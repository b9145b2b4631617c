package org.cruller.backend.gen9.translate;

import static java.util.stream.Collectors.joining;
import static org.cruller.backend.ir.Type.VOID;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.ir.Type;

/** Functions that a module defines once, for work that is too long to repeat at every message. */
final class Helpers {
    /** A helper saves the few registers that it uses, so that each call need not spill all of the thread's. */
    private static final String CONVENTION = "preserve_allcc ";

    private Helpers() {}

    /**
     * Calls the function of that name, and has it written first if need be. It can reach the dispatch and the workspace.
     *
     * @param body writes the code, given the parameters, and gives the result
     */
    static Operand call(
            Code caller,
            String name,
            Type result,
            BiFunction<Code, List<Operand>, Operand> body,
            Operand... arguments) {
        List<Operand> all = new ArrayList<>(List.of(ThreadAbi.DISPATCH, ThreadAbi.WORKSPACE));
        String signature = CONVENTION + Operand.nameOf(result) + " @" + name;
        if (caller.file().claim(name)) {
            List<Operand> parameters = new ArrayList<>(all);
            for (Operand argument : arguments) {
                parameters.add(new Operand(argument.type(), "%a" + parameters.size()));
            }
            Code code = new Code(caller.file());
            Operand value = body.apply(code, parameters.subList(all.size(), parameters.size()));
            code.statement(result.equals(VOID) ? "ret void" : "ret " + value);
            code.define("internal " + signature, parameters, "noinline");
        }
        all.addAll(List.of(arguments));
        String call = "call " + signature + all.stream().map(Operand::toString).collect(joining(", ", "(", ")"));
        if (!result.equals(VOID)) {
            return caller.value(result, call);
        }
        caller.statement(call);
        return new Operand(VOID, "");
    }
}
