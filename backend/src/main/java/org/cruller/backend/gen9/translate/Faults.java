package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I64;

import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;

/** Writes the code that notes a workspace's first fault. The emulator then fails the batch. */
final class Faults {
    private Faults() {}

    static void append(Code code, int kind, Operand address, Operand instruction) {
        append(code, i64(kind), address, instruction);
    }

    static void append(Code code, Operand kind, Operand address, Operand instruction) {
        Operand workspace = ThreadAbi.WORKSPACE;
        String done = code.newLabel();
        code.proceedIf(code.compare("eq", code.load(I64, workspace, ThreadAbi.FAULT_KIND), 0), done);
        code.store(kind, workspace, ThreadAbi.FAULT_KIND);
        code.store(address, workspace, ThreadAbi.FAULT_ADDRESS);
        code.store(code.resize(instruction, I64, false), workspace, ThreadAbi.FAULT_INSTRUCTION);
        code.store(code.load(I64, workspace, ThreadAbi.GROUP), workspace, ThreadAbi.FAULT_GROUP);
        code.fallInto(done);
    }
}
