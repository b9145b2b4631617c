package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.VectorKernel;

/**
 * Writes loads, stores and atomics. Each tries the quickest way that its offset's shape allows, under one test for the
 * whole vector, and otherwise goes lane by lane.
 */
final class Accesses {
    /** A quick way to make an access. */
    interface Way {
        boolean suits(Access access);

        /** Writes the access and gives the elements that it read. Leaves for the label if its test fails. */
        List<Operand> write(Access access, String otherwise);
    }

    private final Code code;
    private final Frame frame;
    private final VectorKernel kernel;
    private final Operand privateMemory;
    private final List<Way> ways;
    private final LaneByLane laneByLane;

    Accesses(Code code, Frame frame, VectorKernel kernel, Values values, Operand privateMemory) {
        this.code = code;
        this.frame = frame;
        this.kernel = kernel;
        this.privateMemory = privateMemory;
        ways = List.of(new WideAccess(code, values, kernel.lanes()), new GatherAccess(code, values, kernel.lanes()));
        laneByLane = new LaneByLane(code, values, kernel, privateMemory);
    }

    /** Gives the elements that were read: vectors, or scalars if the result is uniform. */
    List<Operand> write(Instruction instruction, Operand mask) {
        Access access = describe(instruction, mask);
        for (Way way : ways) {
            if (way.suits(access)) {
                return withFallback(way, access);
            }
        }
        return laneByLane.write(access);
    }

    private List<Operand> withFallback(Way way, Access access) {
        String slow = code.newLabel();
        List<Operand> quick = way.write(access, slow);
        if (!code.isTarget(slow)) {
            return quick;
        }
        String quickEnd = code.label();
        String join = code.newLabel();
        code.jump(join);
        code.begin(slow);
        List<Operand> careful = laneByLane.write(access);
        String slowEnd = code.label();
        code.fallInto(join);
        List<Operand> merged = new ArrayList<>();
        for (int i = 0; i < quick.size(); i++) {
            Type type = quick.get(i).type();
            merged.add(code.value(
                    type,
                    "phi " + Operand.nameOf(type) + " [" + quick.get(i).text() + ", %" + quickEnd + "], ["
                            + careful.get(i).text() + ", %" + slowEnd + "]"));
        }
        return merged;
    }

    private Access describe(Instruction instruction, Operand mask) {
        Region region = kernel.memory().regionOf(instruction);
        if (region instanceof Region.Anywhere) {
            Operand range = frame.newRange();
            return new Access(
                    instruction,
                    region,
                    code.load(Operand.POINTER, range, Dispatch.RANGE_HOST_OFFSET),
                    code.load(I64, range, Dispatch.RANGE_SIZE_OFFSET),
                    code.load(I64, range, Dispatch.RANGE_GPU_OFFSET),
                    range,
                    mask);
        }
        Frame.Bounds bounds = region instanceof Region.Private variable
                ? new Frame.Bounds(code.offset(privateMemory, variable.offset() * kernel.lanes()), i64(variable.size()))
                : frame.boundsOf(region);
        boolean forbidden = instruction.op() != Op.LOAD
                && (region instanceof Region.ConstantVariable || region instanceof Region.ByValue);
        return new Access(instruction, region, bounds.base(), forbidden ? i64(0) : bounds.size(), i64(0), null, mask);
    }
}
