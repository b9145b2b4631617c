package org.cruller.backend.codegen;

import static java.util.Objects.requireNonNull;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.Divergence;
import org.cruller.backend.vectorize.Range;
import org.cruller.backend.vectorize.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Where a continuation's values are. A varying one is a vector. Any other is kept as scalars, and made into a vector
 * only where one is needed, which for an index is mostly on the rare path of an access.
 */
final class Values {
    // Past this, making a vector at each use would cost more than keeping one.
    private static final int DEEPEST_LAZY = 12;

    /** An i64 as {@code rest + scale * index}, where the index is extended if it is narrower. */
    private record Linear(Operand rest, long scale, Value index, boolean signed) {}

    private final Code code;
    private final Frame frame;
    private final Divergence divergence;
    private final int lanes;
    private final Arithmetic arithmetic;
    private final Guards guards;
    private final Set<Value> indices = new HashSet<>();
    private final Map<Value, Strided> scalars = new HashMap<>();
    private final Map<Value, Operand> vectors = new HashMap<>();
    private final Map<Value, Integer> depths = new HashMap<>();
    private final Map<Value, Linear> linears = new HashMap<>();
    private final Map<Value, Operand> madeHere = new HashMap<>();
    private String here = "";

    Values(Code code, Frame frame, Divergence divergence, int lanes) {
        this.code = code;
        this.frame = frame;
        this.divergence = divergence;
        this.lanes = lanes;
        arithmetic = new Arithmetic(code);
        guards = new Guards(code, arithmetic, lanes);
        for (Block block : divergence.linearization().schedule().blocks().reversed()) {
            for (Instruction user : block.instructions().reversed()) {
                if (user.op().isAccess()) {
                    indices.add(user.operand(1));
                } else if (indices.contains(user) && !shape(user).isVarying()) {
                    indices.addAll(user.operands());
                }
            }
        }
    }

    Shape shape(Value value) {
        return divergence.shape(value);
    }

    Range range(Value value) {
        return divergence.range(value);
    }

    /** The type that holds a value of that shape. */
    Type heldAs(Type type, Shape shape) {
        return shape.isAffine() ? type : new Type.Vector(type, lanes);
    }

    /** The value as {@link #heldAs} has it. */
    Operand get(Value value, Shape shape) {
        return shape.isAffine() ? strided(value).base() : vector(value);
    }

    /** Records a vector, or a scalar for all lanes or, if the value is affine, for the first. */
    void put(Value value, Operand held) {
        Shape shape = shape(value);
        if (shape.isAffine()) {
            scalars.put(value, new Strided(held, shape.stride(), Operand.TRUE));
        } else {
            vectors.put(value, held.type() instanceof Type.Vector ? held : code.splat(held, lanes));
        }
    }

    /** Writes a pure instruction. */
    void compute(Instruction instruction, Operand mask) {
        Shape shape = shape(instruction);
        boolean asScalars = shape.isAffine() || (!shape.isVarying() && indices.contains(instruction));
        int depth = 1;
        if (asScalars) {
            List<Strided> operands = new ArrayList<>();
            for (Value operand : instruction.operands()) {
                operands.add(strided(operand));
                depth = Math.max(depth, depths.getOrDefault(operand, 0) + 1);
            }
            scalars.put(instruction, guards.apply(instruction, shape, operands));
        }
        if (shape.isAffine()) {
            return;
        }
        if (asScalars && depth <= DEEPEST_LAZY) {
            depths.put(instruction, depth);
        } else {
            vectors.put(instruction, computeVector(instruction, mask));
        }
        Linear linear = instruction.type().bits() == Long.SIZE ? linear(instruction) : null;
        if (linear != null) {
            linears.put(instruction, linear);
        }
    }

    /** A value that is not varying. */
    Strided strided(Value value) {
        if (value instanceof Instruction) {
            return requireNonNull(scalars.get(value));
        }
        Operand scalar = value instanceof Constant constant
                ? Operand.constant(constant.type(), constant.bits())
                : frame.argument((Parameter) value, 0);
        return new Strided(scalar, 0, Operand.TRUE);
    }

    Operand vector(Value value) {
        if (!here.equals(code.label())) {
            here = code.label();
            madeHere.clear();
        }
        Operand known = vectors.getOrDefault(value, madeHere.get(value));
        if (known != null) {
            return known;
        }
        Shape shape = shape(value);
        Operand vector = shape.isAffine()
                ? code.splat(strided(value).base(), lanes)
                : computeVector((Instruction) value, Operand.TRUE);
        if (shape.isAffine() && shape.stride() != 0) {
            vector = code.add(vector, Operand.ramp(vector.type(), shape.stride()));
        }
        madeHere.put(value, vector);
        return vector;
    }

    Offsets offsets(Value offset) {
        Shape shape = shape(offset);
        if (shape.isAffine()) {
            return new Offsets(strided(offset).base(), shape.stride(), null, true);
        }
        Linear linear = linearOf(offset);
        Operand index = vector(linear.index());
        int bits = linear.index().type().bits();
        boolean signed =
                linear.signed() || bits < Integer.SIZE || range(linear.index()).low() >= 0;
        return new Offsets(
                linear.rest(),
                linear.scale(),
                code.resize(index, bits <= Integer.SIZE ? I32 : I64, linear.signed()),
                signed);
    }

    /**
     * For an offset that is a constant plus a multiple of a rising int, the int's own guard and the offset at which it
     * would wrap: a bounds check against that makes the test of the extension needless. Else null.
     */
    @Nullable
    Unwrapped unwrapped(Value offset) {
        Linear linear = linears.get(offset);
        Long rest = linear == null ? null : linear.rest().known();
        if (linear == null
                || rest == null
                || linear.index().type().bits() != Integer.SIZE
                || shape(linear.index()).stride() <= 0
                || linear.scale() <= 0
                || linear.scale() > 1 << 20
                || Math.abs((double) rest) > 1 << 30) {
            return null;
        }
        return new Unwrapped(strided(linear.index()).guard(), rest + (linear.scale() << 31));
    }

    record Unwrapped(Operand guard, long end) {}

    private Operand computeVector(Instruction instruction, Operand mask) {
        if (IntegerDivision.writes(instruction.op()) && lanes > 1) {
            Value dividend = instruction.operand(0);
            Value divisor = instruction.operand(1);
            Operand held = shape(divisor).isUniform() ? strided(divisor).base() : vector(divisor);
            return new IntegerDivision(code, instruction.op()).ofVector(vector(dividend), range(dividend), held);
        }
        List<Operand> operands = new ArrayList<>();
        for (Value operand : instruction.operands()) {
            boolean scalarCondition = instruction.op() == Op.SELECT
                    && operands.isEmpty()
                    && shape(operand).isUniform();
            Operand held = scalarCondition ? strided(operand).base() : vector(operand);
            // What an idle lane holds could send the library down its slow path.
            operands.add(instruction.op() == Op.MATH ? code.select(mask, held, RealFunctions.real(held, 1)) : held);
        }
        Operand inInts = lanes > 1 ? new NarrowInts(code, divergence).apply(instruction, operands) : null;
        return inInts != null ? inInts : arithmetic.apply(instruction, operands);
    }

    private Linear linearOf(Value value) {
        Linear linear = linears.get(value);
        return linear != null ? linear : new Linear(i64(0), 1, value, true);
    }

    private @Nullable Linear linear(Instruction instruction) {
        Value left = instruction.operands().getFirst();
        Value right = instruction.operands().getLast();
        return switch (instruction.op()) {
            case SIGN_EXTEND, ZERO_EXTEND -> new Linear(i64(0), 1, left, instruction.op() == Op.SIGN_EXTEND);
            case ADD ->
                shape(right).isUniform()
                        ? plus(left, strided(right).base())
                        : shape(left).isUniform() ? plus(right, strided(left).base()) : null;
            case SUB ->
                shape(right).isUniform()
                        ? plus(left, code.multiply(strided(right).base(), -1))
                        : null;
            case MUL -> right instanceof Constant factor ? times(left, factor.bits()) : null;
            case SHL -> right instanceof Constant count ? times(left, 1L << count.bits()) : null;
            default -> null;
        };
    }

    private Linear plus(Value value, Operand addend) {
        Linear linear = linearOf(value);
        return new Linear(code.add(linear.rest(), addend), linear.scale(), linear.index(), linear.signed());
    }

    private Linear times(Value value, long factor) {
        Linear linear = linearOf(value);
        return new Linear(
                code.multiply(linear.rest(), factor), linear.scale() * factor, linear.index(), linear.signed());
    }
}
