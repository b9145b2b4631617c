package org.cruller.backend.codegen;

import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.VectorKernel;
import org.jspecify.annotations.Nullable;

/**
 * A function that makes an access for each active lane in turn, and checks each by itself. Out of bounds, a read gives
 * 0, a write is dropped, and the fault is logged. Accesses of one kind share one such function.
 */
final class LaneLoop {
    private static final Operand SITE = new Operand(Operand.POINTER, "%site");
    private static final Operand MASK = new Operand(I64, "%mask");
    // For an access that may lead anywhere, its range instead.
    private static final Operand BASE = new Operand(Operand.POINTER, "%base");
    private static final Operand SIZE = new Operand(I64, "%size");
    private static final Operand REST = new Operand(I64, "%rest");
    private static final Operand SCALE = new Operand(I64, "%scale");

    private final Code code;
    private final VectorKernel kernel;
    private final Access access;
    private final Type element;

    private LaneLoop(Code code, VectorKernel kernel, Access access) {
        this.code = code;
        this.kernel = kernel;
        this.access = access;
        element = new Type.Int(access.element().bits());
    }

    /**
     * Gives the name of the function for accesses like this one.
     *
     * @param index the type of the indices in the workspace, or null if each lane's number is its index
     */
    static String define(LlvmFile file, VectorKernel kernel, Access access, @Nullable Type index) {
        String kind = access.instruction().detail() instanceof Atomic atomic
                ? Arithmetic.lowerCase(atomic) + (access.isInWorkspace() ? ".own" : ".shared")
                : Arithmetic.lowerCase(access.instruction().op());
        String place = access.region() instanceof Region.Private variable
                ? ".private" + variable.granule() + (variable.isInterleaved() ? "i" : "")
                : access.range() != null ? ".anywhere" : "";
        String name = "lanes." + kind + "." + access.count() + "x"
                + access.element().bits() + place + (index == null ? "" : ".by" + index.bits());
        if (file.claim(name)) {
            Code code = new Code(file);
            new LaneLoop(code, kernel, access).write(index);
            code.define(
                    "internal void @" + name,
                    List.of(Frame.WORKSPACE, SITE, MASK, BASE, SIZE, REST, SCALE),
                    LlvmFile.SAVES_REGISTERS);
        }
        return name;
    }

    static long elementOffset(Access access, int index, int lanes) {
        return WorkspaceLayout.ELEMENTS_OFFSET
                + (long) index * lanes * access.element().bytes();
    }

    private void write(@Nullable Type indexType) {
        new Masks(code, kernel.lanes()).forEachLane(MASK, lane -> serve(lane, indexType));
        if (access.range() != null) {
            AddressSearch.forgetIfPrivate(code, BASE);
        }
        code.statement("ret void");
    }

    private void serve(Operand lane, @Nullable Type indexType) {
        String outside = code.newLabel();
        String next = code.newLabel();
        Operand index = lane;
        if (indexType != null) {
            Operand place = code.add(code.multiply(lane, indexType.bytes()), WorkspaceLayout.INDICES_OFFSET);
            index = code.resize(code.load(indexType, code.offset(Frame.WORKSPACE, place)), I64, true);
        }
        Operand offset = code.add(REST, code.binary("mul", SCALE, index));
        Operand own = code.offset(Frame.WORKSPACE, code.multiply(lane, element.bytes()));
        move(locate(offset, lane, outside), own);
        code.jump(next);
        code.begin(outside);
        FaultLog.append(code, SITE, offset, lane);
        for (int i = 0; i < access.count(); i++) {
            code.store(Operand.constant(element, 0), held(own, i));
        }
        code.fallInto(next);
    }

    private Operand locate(Operand offset, Operand lane, String outside) {
        if (access.range() != null) {
            AddressSearch.find(code, kernel, BASE, offset, lane, !access.isLoad());
            Operand within = code.binary("sub", offset, code.load(I64, BASE, Dispatch.RANGE_GPU_OFFSET));
            code.expect(
                    Addressing.fits(code, within, access.bytes(), code.load(I64, BASE, Dispatch.RANGE_SIZE_OFFSET)),
                    outside);
            return code.offset(code.load(Operand.POINTER, BASE, Dispatch.RANGE_HOST_OFFSET), within);
        }
        code.expect(Addressing.fits(code, offset, access.bytes(), SIZE), outside);
        if (access.region() instanceof Region.Private variable) {
            Operand row = Addressing.interleave(code, variable, offset, access.bytes(), kernel.lanes());
            return code.offset(BASE, code.add(row, code.multiply(lane, variable.granule())));
        }
        return code.offset(BASE, offset);
    }

    private void move(Operand place, Operand own) {
        if (access.instruction().detail() instanceof Atomic atomic) {
            List<Operand> inputs = new ArrayList<>();
            for (int i = 0; i < access.inputs().size(); i++) {
                inputs.add(code.load(element, held(own, i)));
            }
            code.store(Atomics.update(code, atomic, place, inputs, access.isInWorkspace()), held(own, 0));
            return;
        }
        for (int i = 0; i < access.count(); i++) {
            Operand memory = code.offset(place, (long) i * element.bytes());
            Operand held = held(own, i);
            code.store(code.load(element, access.isLoad() ? memory : held), access.isLoad() ? held : memory);
        }
    }

    private Operand held(Operand own, int index) {
        return code.offset(own, elementOffset(access, index, kernel.lanes()));
    }
}
