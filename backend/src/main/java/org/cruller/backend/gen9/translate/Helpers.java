package org.cruller.backend.gen9.translate;

import static org.cruller.backend.ir.Type.VOID;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.ir.Type;

/** Functions that a module defines once, for work that is too long to repeat at every message. */
final class Helpers {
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
        if (caller.file().claim(name)) {
            List<Operand> parameters = new ArrayList<>(all);
            for (Operand argument : arguments) {
                parameters.add(new Operand(argument.type(), "%a" + parameters.size()));
            }
            Code code = new Code(caller.file());
            Operand value = body.apply(code, parameters.subList(all.size(), parameters.size()));
            code.statement(result.equals(VOID) ? "ret void" : "ret " + value);
            code.define("internal " + Operand.nameOf(result) + " @" + name, parameters, "noinline");
        }
        all.addAll(List.of(arguments));
        return caller.call(result, name, "", all.toArray(Operand[]::new));
    }
}
