package org.cruller.backend.codegen;

import static org.cruller.backend.ir.Type.I64;

import java.util.List;
import org.cruller.backend.ir.Type;

/** Writes the code that adds a fault to the workspace's log, unless its site is there already. */
final class FaultLog {
    private static final String NAME = "log.fault";
    private static final Operand SITE = new Operand(Operand.POINTER, "%site");
    private static final Operand OFFSET = new Operand(I64, "%offset");
    private static final Operand LANE = new Operand(I64, "%lane");

    private FaultLog() {}

    static void append(Code caller, Operand site, Operand offset, Operand lane) {
        if (caller.file().claim(NAME)) {
            define(new Code(caller.file()));
        }
        caller.call(Type.VOID, NAME, LlvmFile.SAVES_REGISTERS, Frame.WORKSPACE, site, offset, lane);
    }

    private static void define(Code code) {
        Operand count = code.load(I64, Frame.WORKSPACE, WorkspaceLayout.FAULT_COUNT_OFFSET);
        Operand end = entry(code, count);
        String done = code.newLabel();
        String add = code.newLabel();
        code.proceedIf(code.compare("ne", count, 0), add);
        code.repeat(count, 1, index -> {
            Operand logged = code.load(Operand.POINTER, entry(code, index), WorkspaceLayout.FAULT_SITE_OFFSET);
            code.proceedIf(code.compare("ne", logged, SITE), done);
        });
        code.fallInto(add);
        code.store(SITE, end, WorkspaceLayout.FAULT_SITE_OFFSET);
        code.store(OFFSET, end, WorkspaceLayout.FAULT_ADDRESS_OFFSET);
        for (long word = 0; word < WorkspaceLayout.PLACE_WORDS; word++) {
            Operand id = code.load(I64, Frame.WORKSPACE, WorkspaceLayout.PLACE_OFFSET + word * Long.BYTES);
            code.store(
                    word == WorkspaceLayout.PLACE_WORDS - 1 ? code.add(id, LANE) : id,
                    end,
                    WorkspaceLayout.FAULT_PLACE_OFFSET + word * Long.BYTES);
        }
        code.store(code.add(count, 1), Frame.WORKSPACE, WorkspaceLayout.FAULT_COUNT_OFFSET);
        code.fallInto(done);
        code.statement("ret void");
        code.define(
                "internal void @" + NAME,
                List.of(Frame.WORKSPACE, SITE, OFFSET, LANE),
                "cold " + LlvmFile.SAVES_REGISTERS);
    }

    private static Operand entry(Code code, Operand index) {
        return code.offset(
                Frame.WORKSPACE,
                code.add(code.multiply(index, WorkspaceLayout.FAULT_LENGTH), WorkspaceLayout.FAULT_LOG_OFFSET));
    }
}
