package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I8;

import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;

/**
 * Writes a {@code CHECK}: a call of the launch's observer, {@code void (workspace, site, lanes)}, if the site is watched
 * and its condition holds in some lane. The rest is passed in the workspace, at these offsets.
 */
public final class Announcement {
    /** Six u64s: the group's id, and the first lane's local id as the code generator counts it. */
    public static final int IDS_OFFSET = WorkspaceLayout.ANNOUNCED_IDS_OFFSET;

    /** The first value, an i64 for each lane. */
    public static final int FIRST_OFFSET = WorkspaceLayout.INDICES_OFFSET;

    /** The other values, of one type: each for all lanes, then the next. */
    public static final int OTHERS_OFFSET = WorkspaceLayout.ELEMENTS_OFFSET;

    /** Where the group's local memory lies. */
    public static final int LOCAL_OFFSET = WorkspaceLayout.LOCAL_OFFSET;

    private Announcement() {}

    static void write(Code code, Frame frame, Values values, Position position, Instruction check, Operand mask) {
        int site = ((Detail.Index) check.detail()).index();
        int lanes = mask.type().length();
        Masks masks = new Masks(code, lanes);
        String done = code.newLabel();
        Operand concerned = code.and(mask, values.vector(check.operand(0)));
        code.expect(code.not(masks.any(concerned)), done + ".some");
        code.jump(done);
        code.begin(done + ".some");
        Operand watched = code.load(I8, frame.dispatched(Operand.POINTER, Dispatch.WATCHED_SITES_OFFSET), site);
        code.proceedIf(code.compare("ne", watched, 0), done);
        for (int d = 0; d < 3; d++) {
            code.store(position.group().get(d), Frame.WORKSPACE, IDS_OFFSET + (long) d * Long.BYTES);
            code.store(position.local().get(d), Frame.WORKSPACE, IDS_OFFSET + (3L + d) * Long.BYTES);
        }
        for (int i = 1; i < check.operands().size(); i++) {
            Operand value = values.vector(check.operand(i));
            code.store(
                    value,
                    Frame.WORKSPACE,
                    i == 1
                            ? FIRST_OFFSET
                            : OTHERS_OFFSET + (i - 2L) * value.type().bytes());
        }
        Operand observer = frame.dispatched(Operand.POINTER, Dispatch.OBSERVER_OFFSET);
        code.statement("call void " + observer.text() + "(" + Frame.WORKSPACE + ", " + i64(site) + ", "
                + masks.bits(concerned) + ")");
        code.fallInto(done);
    }
}
