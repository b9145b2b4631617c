package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.codegen.ProbeClock.STATE;
import static org.cruller.backend.codegen.ProbeClock.addTo;
import static org.cruller.backend.ir.Type.I64;

import org.cruller.backend.codegen.ProbeClock.Now;
import org.cruller.backend.profiling.ProfilingBuffer;

/**
 * Writes the code that counts every visit to a point and times a few. A reading of the clock costs more than most lines.
 *
 * <p>One addition to a slot's countdown does all the counting: its top bits are the visits left until the next timed
 * one, and below them lie the sums of offered and of active lanes. A timed visit moves these to words of their own. It
 * has the weight of the visits until the next, which are many for a quick point and few for a slow one.
 */
final class ProbeSampling {
    private static final int OFFERED_SHIFT = 20;
    private static final int LEFT_SHIFT = 40;
    private static final long LANES_MASK = (1L << OFFERED_SHIFT) - 1;

    /** Half as many again, of 64 lanes each, still fit the countdown's sums. */
    private static final int LONGEST_GAP = 1024;

    private static final int GAP_TICKS = 1 << 16;

    /** A visit far above the mean was most likely interrupted, and then stands for no others. */
    private static final int MOST_WEIGHTED_TICKS = 4 * GAP_TICKS;

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private static final int WEIGHT_OFFSET = 0;
    private static final int SLOT_OFFSET = 8;
    private static final int START_TICKS_OFFSET = 16;
    private static final int START_PROBES_OFFSET = 24;

    private ProbeSampling() {}

    /** Counts a visit, and gives a number that is negative if it is to be timed. */
    static Operand count(Code code, Operand slot, Operand offered, Operand active) {
        Operand step = code.add(code.add(code.multiply(offered, 1L << OFFERED_SHIFT), -1L << LEFT_SHIFT), active);
        Operand countdown = code.add(code.load(I64, slot, ProfilingBuffer.COUNTDOWN_OFFSET), step);
        code.store(countdown, slot, ProfilingBuffer.COUNTDOWN_OFFSET);
        return countdown;
    }

    /** An interval's weight, which is 0 unless it is being timed. */
    static Operand weight(Code code, Operand state, int interval) {
        return code.load(I64, state, interval + WEIGHT_OFFSET);
    }

    static void open(Code code, int interval, Operand slot, Operand weight, Now now) {
        code.store(weight, STATE, interval + WEIGHT_OFFSET);
        code.store(slot, STATE, interval + SLOT_OFFSET);
        code.store(now.ticks(), STATE, interval + START_TICKS_OFFSET);
        code.store(now.probes(), STATE, interval + START_PROBES_OFFSET);
    }

    /** Adds an interval to its slot, if it is being timed, and gives the weight that it had. */
    static Operand close(Code code, int interval, Now now) {
        Operand weight = weight(code, STATE, interval);
        String done = code.newLabel();
        code.proceedIf(code.compare("ne", weight, 0), done);
        Operand slot = code.load(Operand.POINTER, STATE, interval + SLOT_OFFSET);
        Operand elapsed = code.binary("sub", now.ticks(), code.load(I64, STATE, interval + START_TICKS_OFFSET));
        Operand ticks = code.intrinsic("smax", elapsed, i64(0));
        Operand weighted = code.intrinsic("smin", code.binary("mul", ticks, weight), i64(MOST_WEIGHTED_TICKS));
        Operand probes = code.binary("sub", now.probes(), code.load(I64, STATE, interval + START_PROBES_OFFSET));
        addTo(code, slot, ProfilingBuffer.TICKS_OFFSET, code.intrinsic("smax", weighted, ticks));
        addTo(code, slot, ProfilingBuffer.WEIGHT_OFFSET, weight);
        addTo(code, slot, ProfilingBuffer.PROBES_OFFSET, code.binary("mul", probes, weight));
        code.store(i64(0), STATE, interval + WEIGHT_OFFSET);
        code.fallInto(done);
        return weight;
    }

    /** If the slot's countdown has run out, starts another and gives its length. Else 0. */
    static Operand restart(Code code, Operand slot, Now now) {
        Code.Variable result = code.variable(i64(0));
        String done = code.newLabel();
        code.proceedIf(code.compare("slt", code.load(I64, slot, ProfilingBuffer.COUNTDOWN_OFFSET), 0), done);
        settle(code, slot);
        Operand mean = code.intrinsic("umax", meanGap(code, slot), code.load(I64, slot, ProfilingBuffer.GAP_OFFSET));
        Operand gap = code.add(code.add(code.binary("lshr", mean, i64(1)), randomBelow(code, mean, now.raw())), 1);
        skip(code, slot, code.add(gap, -1));
        code.set(result, gap);
        code.fallInto(done);
        return code.get(result);
    }

    /** Empties the countdown into the slot's counts. Its visits were counted in advance, so those left are taken off. */
    static void settle(Code code, Operand slot) {
        Operand countdown = code.load(I64, slot, ProfilingBuffer.COUNTDOWN_OFFSET);
        Operand offered = code.binary("lshr", countdown, i64(OFFERED_SHIFT));
        Operand left = code.binary("ashr", countdown, i64(LEFT_SHIFT));
        addTo(code, slot, ProfilingBuffer.VISITS_OFFSET, code.multiply(left, -1));
        addTo(code, slot, ProfilingBuffer.OFFERED_OFFSET, code.binary("and", offered, i64(LANES_MASK)));
        addTo(code, slot, ProfilingBuffer.ACTIVE_OFFSET, code.binary("and", countdown, i64(LANES_MASK)));
        code.store(i64(0), slot, ProfilingBuffer.COUNTDOWN_OFFSET);
    }

    /** Lets a call go on with the gaps that earlier ones of the launch came to, as the buffer's own slot tells them. */
    static void resume(Code code, Operand slot, Operand total, Operand seed) {
        Operand mean = meanGap(code, total);
        code.store(mean, slot, ProfilingBuffer.GAP_OFFSET);
        skip(code, slot, randomBelow(code, mean, seed));
    }

    private static void skip(Code code, Operand slot, Operand visits) {
        addTo(code, slot, ProfilingBuffer.VISITS_OFFSET, visits);
        code.store(code.multiply(visits, 1L << LEFT_SHIFT), slot, ProfilingBuffer.COUNTDOWN_OFFSET);
    }

    /** Gaps start short, so that a rare point is timed too. */
    private static Operand meanGap(Code code, Operand slot) {
        Operand affordable = code.binary(
                "udiv",
                code.multiply(code.load(I64, slot, ProfilingBuffer.WEIGHT_OFFSET), GAP_TICKS),
                code.binary("or", code.load(I64, slot, ProfilingBuffer.TICKS_OFFSET), i64(1)));
        Operand visits = code.load(I64, slot, ProfilingBuffer.VISITS_OFFSET);
        Operand shortest = code.intrinsic("umin", code.intrinsic("umin", affordable, visits), i64(LONGEST_GAP));
        return code.intrinsic("umax", shortest, i64(1));
    }

    /** Gaps are random, so that none falls in step with a loop. */
    private static Operand randomBelow(Code code, Operand limit, Operand seed) {
        Operand random = code.binary("lshr", code.multiply(seed, GOLDEN_RATIO), i64(Integer.SIZE));
        return code.binary("lshr", code.binary("mul", random, limit), i64(Integer.SIZE));
    }
}
