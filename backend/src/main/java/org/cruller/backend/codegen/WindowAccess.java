package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I32;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.Shape;

/**
 * A load whose lanes are likely to stay close together, as at {@code x / 2} or in a small table. Each register's lanes
 * pick from two registers' worth of memory.
 */
final class WindowAccess implements Ways.Way {
    private static final int DEEPEST = 6;

    private final Code code;
    private final Values values;
    private final int lanes;
    private final int width;

    WindowAccess(Code code, Values values, int lanes) {
        this.code = code;
        this.values = values;
        this.lanes = lanes;
        width = code.file().target().registers().lanes();
    }

    @Override
    public boolean suits(Access access) {
        return lanes >= width
                && width >= 8
                && access.isLoad()
                && access.count() == 1
                && access.bytes() <= Integer.BYTES
                && !(access.region() instanceof Region.Private || access.region() instanceof Region.ByValue)
                && access.shape(values).isVarying()
                && (isSmallTable(access) || slope(access.offset(), 0) <= Integer.BYTES);
    }

    @Override
    public boolean isGamble() {
        return true;
    }

    @Override
    public List<Operand> write(Access access, String otherwise) {
        ScatteredCheck bounds = new ScatteredCheck(code, values, lanes);
        ScatteredCheck.Places places = bounds.check(access, otherwise);
        Operand offsets = bounds.bytesOf(places);
        Operand last = code.intrinsic("umin", access.size(), i64(Integer.MAX_VALUE));
        // The workspace and the kernel's constants have room for a window that overhangs.
        if (!access.isInWorkspace() && !(access.region() instanceof Region.ConstantVariable)) {
            code.expect(code.compare("uge", last, windowBytes()), otherwise);
            last = code.add(last, -windowBytes());
        }
        last = code.resize(last, I32, false);
        List<Operand> starts = new ArrayList<>();
        List<Operand> distances = new ArrayList<>();
        for (int lane = 0; lane < lanes; lane += width) {
            Operand first = isSmallTable(access) ? i32(0) : code.extract(offsets, i32(lane));
            starts.add(code.intrinsic("umin", code.and(first, i32(-width * Integer.BYTES)), last));
            distances.add(code.binary("sub", code.slice(offsets, lane, width), code.splat(starts.getLast(), width)));
        }
        Operand all = code.concatenate(distances);
        Operand near = code.compare("eq", code.and(all, all.like(~(windowBytes() - access.bytes()))), 0);
        code.expect(new Masks(code, lanes).holdsIn(access.mask(), near), otherwise);
        List<Operand> registers = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            registers.add(pick(access, code.offset(access.base(), starts.get(i)), distances.get(i)));
        }
        Operand words = code.concatenate(registers);
        if (access.bytes() < Integer.BYTES) {
            words = code.binary("lshr", words, code.multiply(code.and(all, all.like(Integer.BYTES - 1)), Byte.SIZE));
        }
        return List.of(Packing.unpack(code, List.of(words), 0, access.element()));
    }

    private Operand pick(Access access, Operand window, Operand distances) {
        Type register = new Type.Vector(I32, width);
        Permutation order = new Permutation(code, code.binary("lshr", distances, distances.like(2)));
        Operand low = order.of(code.load(register, window, access.isVolatile()));
        Operand high = order.of(code.load(register, code.offset(window, windowBytes() / 2), access.isVolatile()));
        return code.select(code.compare("sge", distances, windowBytes() / 2), high, low);
    }

    private long windowBytes() {
        return 2L * width * Integer.BYTES;
    }

    private boolean isSmallTable(Access access) {
        Long size = access.size().known();
        return (size != null && size <= windowBytes())
                || values.range(access.offset()).isWithin(0, windowBytes() - 1);
    }

    /** A guess at how much the value changes from one lane to the next. */
    private double slope(Value value, int depth) {
        Shape shape = values.shape(value);
        if (!shape.isVarying()) {
            return Math.abs((double) shape.stride());
        }
        Instruction instruction = (Instruction) value;
        if (depth > DEEPEST
                || !instruction.op().isPure()
                || instruction.operands().isEmpty()) {
            return Double.POSITIVE_INFINITY;
        }
        Value last = instruction.operands().getLast();
        double factor = last instanceof Constant constant ? Math.abs((double) constant.bits()) : Double.NaN;
        double first = instruction.op() == Op.SELECT ? 0 : slope(instruction.operand(0), depth + 1);
        return switch (instruction.op()) {
            case SIGN_EXTEND, ZERO_EXTEND, TRUNCATE -> slope(last, depth);
            case ADD, SUB -> first + slope(last, depth + 1);
            case SMIN, SMAX, UMIN, UMAX, AND, OR, XOR, ABS, UREM, SREM -> Math.max(first, slope(last, depth + 1));
            case SELECT -> Math.max(slope(instruction.operand(1), depth + 1), slope(last, depth + 1));
            case MUL -> first * factor;
            case SHL -> first * Math.pow(2, factor);
            case UDIV, SDIV, LSHR, ASHR -> values.shape(last).isUniform() ? first / 2 : Double.POSITIVE_INFINITY;
            default -> Double.POSITIVE_INFINITY;
        };
    }
}
