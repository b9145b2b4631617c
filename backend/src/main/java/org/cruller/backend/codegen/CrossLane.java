package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i32;

import java.util.List;
import org.cruller.backend.ir.Combiner;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Value;

/** Writes the operations by which the lanes of a vector, which is one sub-group, see each other's values. */
final class CrossLane {
    private final Code code;
    private final Values values;
    private final Masks masks;
    private final int lanes;
    private final Broadcasts broadcasts;

    CrossLane(Code code, Values values, int lanes) {
        this.code = code;
        this.values = values;
        this.lanes = lanes;
        masks = new Masks(code, lanes);
        broadcasts = new Broadcasts(code, values);
    }

    Broadcasts broadcasts() {
        return broadcasts;
    }

    /** Gives a scalar if the result is uniform or, for the lane's own number, the first lane's. */
    Operand write(Instruction instruction, Operand mask) {
        return switch (instruction.op()) {
            case SUB_GROUP_LANE -> i32(0);
            case SHUFFLE -> shuffle(instruction.operand(0), instruction.operand(1));
            case REDUCE -> reduce((Combiner) instruction.detail(), instruction.operand(0), mask);
            case SCAN -> scan((Combiner) instruction.detail(), instruction.operand(0), mask);

            default -> throw new IllegalArgumentException(instruction.op() + " does not cross lanes");
        };
    }

    /** The combination of two scalars or two vectors. */
    static Operand combine(Code code, Combiner combiner, Operand left, Operand right) {
        Constant any = Constant.zero(left.type().element());
        Instruction step =
                new Instruction(combiner.op(), any.type(), Detail.NONE, List.of(any, any), SourceLine.UNKNOWN);
        return new Arithmetic(code).apply(step, List.of(left, right));
    }

    static Operand identity(Combiner combiner, Operand like) {
        return like.like(combiner.identity(like.type().element()).bits());
    }

    private Operand shuffle(Value value, Value lane) {
        if (values.shape(value).isUniform()) {
            return values.strided(value).base();
        }
        if (values.shape(lane).isUniform()) {
            return broadcasts.of(value, code.binary("and", values.strided(lane).base(), i32(lanes - 1)));
        }
        return new Permutation(code, values.vector(lane)).of(values.vector(value));
    }

    /** The value in the first lane that is on. */
    Operand firstLane(Value value, Operand mask) {
        return values.shape(value).isUniform()
                ? values.strided(value).base()
                : code.extract(values.vector(value), masks.firstLane(mask));
    }

    /** The combination of the lanes that are on. */
    Operand reduce(Combiner combiner, Value value, Operand mask) {
        Operand rest = active(combiner, value, mask);
        if (combiner == Combiner.OR && value.type().bits() == 1) {
            return masks.any(rest);
        }
        for (int length = lanes / 2; length > 0; length /= 2) {
            rest = combine(code, combiner, code.slice(rest, 0, length), code.slice(rest, length, length));
        }
        return code.extract(rest, i32(0));
    }

    // Sklansky's network: the upper half of each run takes in the last of the lower half. Most steps stay in a
    // register.
    Operand scan(Combiner combiner, Value value, Operand mask) {
        Operand sums = active(combiner, value, mask);
        for (int length = 1; length < lanes; length *= 2) {
            int half = length;
            Operand lower = code.shuffle(
                    sums,
                    identity(combiner, sums),
                    lanes,
                    lane -> (lane & half) == 0 ? lanes + lane : (lane & -half) - 1);
            sums = combine(code, combiner, lower, sums);
        }
        return sums;
    }

    private Operand active(Combiner combiner, Value value, Operand mask) {
        Operand vector = values.vector(value);
        return code.select(mask, vector, identity(combiner, vector));
    }
}
