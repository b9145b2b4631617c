package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.VectorKernel;

/** Hands an access to a {@link LaneLoop}, through the workspace. This is what all quicker ways fall back on. */
final class LaneByLane {
    private final Code code;
    private final Values values;
    private final VectorKernel kernel;
    private final Operand privateMemory;
    private final Masks masks;
    private final int lanes;

    LaneByLane(Code code, Values values, VectorKernel kernel, Operand privateMemory) {
        this.code = code;
        this.values = values;
        this.kernel = kernel;
        this.privateMemory = privateMemory;
        lanes = kernel.lanes();
        masks = new Masks(code, lanes);
    }

    List<Operand> write(Access access) {
        Offsets offsets = values.offsets(access.offset());
        Operand index = offsets.index();
        Operand rest = offsets.rest();
        if (index != null) {
            if (!offsets.signed()) {
                index = code.binary("xor", index, index.like(Integer.MIN_VALUE));
                rest = code.add(rest, offsets.scale() << 31);
            }
            code.store(index, Frame.WORKSPACE, WorkspaceLayout.INDICES_OFFSET);
        }
        for (int i = 0; i < access.inputs().size(); i++) {
            code.store(access.inputs().get(i), element(access, i));
        }
        if (access.range() != null) {
            code.store(privateMemory, Frame.WORKSPACE, WorkspaceLayout.PRIVATE_OFFSET);
        }
        boolean uniform = access.instruction().op() != Op.STORE
                && values.shape(access.instruction()).isUniform();
        Operand lane = uniform ? masks.firstLane(access.mask()) : i64(0);
        FaultSite site = new FaultSite(
                access.instruction().source(),
                !access.isLoad(),
                access.bytes(),
                access.region().name());
        code.call(
                Type.VOID,
                LaneLoop.define(
                        code.file(),
                        kernel,
                        access,
                        index == null ? null : index.type().element()),
                LlvmFile.SAVES_REGISTERS,
                Frame.WORKSPACE,
                code.file().string(site.toString()),
                masks.bits(access.mask()),
                access.range() != null ? access.range() : access.base(),
                access.size(),
                rest,
                i64(offsets.scale()));
        List<Operand> results = new ArrayList<>();
        for (int i = 0; access.instruction().op() != Op.STORE && i < access.count(); i++) {
            results.add(
                    uniform
                            ? code.load(
                                    access.element(),
                                    code.offset(
                                            element(access, i),
                                            code.multiply(lane, access.element().bytes())))
                            : code.load(new Type.Vector(access.element(), lanes), element(access, i)));
        }
        return results;
    }

    private Operand element(Access access, int index) {
        return code.offset(Frame.WORKSPACE, LaneLoop.elementOffset(access, index, lanes));
    }
}
