package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I64;

import java.util.List;
import java.util.function.Consumer;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.MemoryPlan;
import org.cruller.backend.vectorize.VectorKernel;

/** Writes the code that finds which memory an untraced address lies in. Where there is none, the range is empty. */
final class AddressSearch {
    private static final Operand RANGE = new Operand(Operand.POINTER, "%range");
    private static final Operand ADDRESS = new Operand(I64, "%address");
    private static final Operand LANE = new Operand(I64, "%lane");
    private static final Operand WRITES = new Operand(I64, "%writes");
    private static final String NAME = "find.range";
    private static final int WINDOW_SHIFT = Long.numberOfTrailingZeros(AddressSpace.LOCAL_WINDOW);

    private final Code code;
    private final VectorKernel kernel;
    private final Operand dispatch;

    private AddressSearch(Code code, VectorKernel kernel) {
        this.code = code;
        this.kernel = kernel;
        dispatch = code.load(Operand.POINTER, Frame.WORKSPACE, WorkspaceLayout.DISPATCH_OFFSET);
    }

    /** Fills the range with the one that holds the lane's address. */
    static void find(Code caller, VectorKernel kernel, Operand range, Operand address, Operand lane, boolean writes) {
        if (caller.file().claim(NAME)) {
            new AddressSearch(new Code(caller.file()), kernel).define();
        }
        caller.call(
                Type.VOID, NAME, LlvmFile.SAVES_REGISTERS, Frame.WORKSPACE, range, address, lane, i64(writes ? 1 : 0));
    }

    /** Empties a range that holds for one lane only. */
    static void forgetIfPrivate(Code code, Operand range) {
        Operand isPrivate =
                code.compare("eq", code.load(I64, range, Dispatch.RANGE_GPU_OFFSET), AddressSpace.PRIVATE_WINDOW);
        code.store(
                code.select(isPrivate, i64(0), code.load(I64, range, Dispatch.RANGE_SIZE_OFFSET)),
                range,
                Dispatch.RANGE_SIZE_OFFSET);
    }

    private void define() {
        MemoryPlan memory = kernel.memory();
        Operand stacks = code.load(Operand.POINTER, Frame.WORKSPACE, WorkspaceLayout.PRIVATE_OFFSET);
        Operand constantBytes = code.select(code.compare("eq", WRITES, 0), i64(memory.constants().length), i64(0));
        tryWindow(
                AddressSpace.LOCAL_WINDOW,
                code.offset(Frame.WORKSPACE, WorkspaceLayout.LOCAL_OFFSET),
                code.load(I64, dispatch, Dispatch.LOCAL_BYTES_OFFSET));
        tryWindow(
                AddressSpace.PRIVATE_WINDOW,
                code.offset(stacks, code.multiply(LANE, memory.stack().granule())),
                i64(memory.stack().size()));
        tryWindow(AddressSpace.CONSTANT_WINDOW, Frame.constants(code.file(), memory), constantBytes);
        eachSurface(surface -> takeIf(holds(surface, ADDRESS), surface));
        String none = code.newLabel();
        Operand count = code.load(I64, dispatch, Dispatch.RESIDENT_COUNT_OFFSET);
        Operand list = code.load(Operand.POINTER, dispatch, Dispatch.RESIDENT_LIST_OFFSET);
        code.proceedIf(code.compare("ne", count, 0), none);
        Operand object = lastNotAbove(list, count);
        takeIf(holds(object, ADDRESS), object);
        code.fallInto(none);
        give(Frame.WORKSPACE, i64(0), i64(0));
        code.define(
                "internal void @" + NAME,
                List.of(Frame.WORKSPACE, RANGE, ADDRESS, LANE, WRITES),
                LlvmFile.SAVES_REGISTERS);
    }

    /** Halves an ascending list until one range is left, the only one that can hold the address. */
    private Operand lastNotAbove(Operand list, Operand count) {
        Code.Variable first = code.variable(list);
        Code.Variable left = code.variable(count);
        String again = code.newLabel();
        code.fallInto(again);
        Operand half = code.binary("lshr", code.get(left), i64(1));
        Operand middle = code.offset(code.get(first), code.multiply(half, Dispatch.RANGE_LENGTH));
        Operand isBelow = code.compare("ule", code.load(I64, middle, Dispatch.RANGE_GPU_OFFSET), ADDRESS);
        code.set(first, code.select(isBelow, middle, code.get(first)));
        code.set(left, code.binary("sub", code.get(left), half));
        code.proceedIf(code.compare("eq", code.get(left), 1), again);
        return code.get(first);
    }

    private void eachSurface(Consumer<Operand> body) {
        int count = kernel.info().surfaceCount();
        int length = Dispatch.surfaceOffset(1) - Dispatch.surfaceOffset(0);
        if (count > 0) {
            code.repeat(
                    i64((long) count * length),
                    length,
                    offset -> body.accept(code.offset(dispatch, code.add(offset, Dispatch.surfaceOffset(0)))));
        }
    }

    private Operand holds(Operand range, Operand address) {
        Operand within = code.binary("sub", address, code.load(I64, range, Dispatch.RANGE_GPU_OFFSET));
        return code.compare("ult", within, code.load(I64, range, Dispatch.RANGE_SIZE_OFFSET));
    }

    private void tryWindow(long window, Operand host, Operand size) {
        String next = code.newLabel();
        code.proceedIf(
                code.compare("eq", code.binary("lshr", ADDRESS, i64(WINDOW_SHIFT)), window >>> WINDOW_SHIFT), next);
        give(host, size, i64(window));
        code.begin(next);
    }

    private void takeIf(Operand condition, Operand found) {
        String next = code.newLabel();
        code.proceedIf(condition, next);
        give(
                code.load(Operand.POINTER, found, Dispatch.RANGE_HOST_OFFSET),
                code.load(I64, found, Dispatch.RANGE_SIZE_OFFSET),
                code.load(I64, found, Dispatch.RANGE_GPU_OFFSET));
        code.begin(next);
    }

    private void give(Operand host, Operand size, Operand address) {
        code.store(host, RANGE, Dispatch.RANGE_HOST_OFFSET);
        code.store(size, RANGE, Dispatch.RANGE_SIZE_OFFSET);
        code.store(address, RANGE, Dispatch.RANGE_GPU_OFFSET);
        code.statement("ret void");
    }
}
