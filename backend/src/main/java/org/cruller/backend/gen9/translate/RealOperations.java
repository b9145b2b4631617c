package org.cruller.backend.gen9.translate;

import static org.cruller.backend.ir.Type.F32;
import static org.cruller.backend.ir.Type.F64;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.codegen.RealFunctions;
import org.cruller.backend.gen9.isa.Argument;
import org.cruller.backend.gen9.isa.Argument.Modifier;
import org.cruller.backend.gen9.isa.Condition;
import org.cruller.backend.gen9.isa.DataType;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.gen9.isa.MathFunction;
import org.cruller.backend.ir.Type;

/** The meaning of each instruction on reals. Halves are computed as floats, and denormals are kept. */
final class RealOperations {
    private final Code code;
    private final Conversions conversions;
    private final EuInstruction instruction;
    private final DataType to;
    private final List<Operand> raw;
    private final List<Operand> sources = new ArrayList<>();

    /** @param raw the sources as they are stored */
    RealOperations(Code code, EuInstruction instruction, List<Operand> raw) {
        this.code = code;
        this.instruction = instruction;
        this.raw = raw;
        conversions = new Conversions(code);
        to = instruction.destination().type();
        Type element = F32;
        for (Operand source : raw) {
            if (!(source.type().element() instanceof Type.Real real)) {
                throw new IsaException("an instruction cannot mix integers and reals");
            }
            element = real.bits() == Long.SIZE ? F64 : element;
        }
        for (int i = 0; i < raw.size(); i++) {
            Modifier modifier =
                    i < instruction.sources().size() ? instruction.source(i).modifier() : Modifier.NONE;
            Operand value = conversions.resizeReal(raw.get(i), element);
            value = modifier.isAbsolute() ? code.intrinsic("fabs", value) : value;
            sources.add(modifier.isNegated() ? code.value(value.type(), "fneg " + value) : value);
        }
    }

    /** @param predicate what a predicated {@code sel} chooses by */
    Outcome compute(Supplier<Operand> predicate) {
        Operand a = sources.getFirst();
        Operand b = sources.get(Math.min(1, sources.size() - 1));
        Operand c = sources.getLast();
        Condition condition = instruction.condition();
        return switch (instruction.opcode()) {
            case MOV, SMOV -> isCopy(1) ? Outcome.of(raw.getFirst()) : result(a);
            case SEL -> {
                if (condition == Condition.NONE) {
                    yield isCopy(2)
                            ? Outcome.of(code.select(predicate.get(), raw.get(0), raw.get(1)))
                            : result(code.select(predicate.get(), a, b));
                }
                yield result(code.select(winsOverNan(a, b), a, b));
            }
            case CSEL -> result(code.select(conversions.test(condition, c, c.like(0), true), a, b));
            case CMP -> conversions.comparison(conversions.test(condition, a, b, true), to);
            case CMPN -> conversions.comparison(winsOverNan(a, b), to);
            case ADD -> result(code.binary("fadd", a, b));
            case MUL -> result(code.binary("fmul", a, b));
            case MAC -> result(code.intrinsic("fma", a, b, c));
            case MAD, MADM -> result(code.intrinsic("fma", b, c, a));
            case LRP -> {
                Operand rest = code.binary("fmul", code.binary("fsub", Lanes.real(a, 1), a), c);
                yield result(code.intrinsic("fma", a, b, rest));
            }
            case FRC -> result(fraction(a));
            case RNDD -> result(code.intrinsic("floor", a));
            case RNDU -> result(code.intrinsic("ceil", a));
            case RNDZ -> result(code.intrinsic("trunc", a));
            case RNDE -> result(code.intrinsic("roundeven", a));
            case MATH -> math(((EuInstruction.Function) instruction.extra()).function(), a, b);
            default -> throw new IsaException("the emulator lacks this instruction for reals");
        };
    }

    /** The first step of a macro gives the correctly rounded result at once, and says so with its early out. */
    private Outcome math(MathFunction function, Operand a, Operand b) {
        RealFunctions library = new RealFunctions(code);
        Operand value =
                switch (function) {
                    case INV -> code.binary("fdiv", Lanes.real(a, 1), a);
                    case FDIV, INVM -> code.binary("fdiv", a, b);
                    case SQT, RSQTM -> code.intrinsic("sqrt", a);
                    case RSQT -> library.reciprocalRoot(a);
                    case LOG -> library.library("log2", List.of(a));
                    case EXP -> library.library("exp2", List.of(a));
                    case SIN -> library.library("sin", List.of(a));
                    case COS -> library.library("cos", List.of(a));
                    case POW -> library.library("pow", List.of(code.intrinsic("fabs", a), b));
                    case IDIV, IQOT, IREM ->
                        throw new IsaException("the math unit has this function only for integers");
                };
        return new Outcome(
                result(value).value(),
                function.isMacro() ? Lanes.always(a.type().length()) : null,
                null);
    }

    /** Never 1, although the difference may round to that. */
    private Operand fraction(Operand value) {
        Operand difference = code.binary("fsub", value, code.intrinsic("floor", value));
        Operand greatest = Lanes.real(value, Math.nextDown(1f));
        return code.select(code.compare("ogt", difference, greatest), greatest, difference);
    }

    private Operand winsOverNan(Operand a, Operand b) {
        return code.binary("or", conversions.test(instruction.condition(), a, b, true), code.compare("uno", b, b));
    }

    /** Whether the first sources go to the destination bit for bit. */
    private boolean isCopy(int count) {
        for (Argument source : instruction.sources().subList(0, count)) {
            if (source.type() != to || source.modifier() != Modifier.NONE) {
                return false;
            }
        }
        return !instruction.saturates();
    }

    private Outcome result(Operand value) {
        return Outcome.of(conversions.fromReal(value, to, instruction.saturates()));
    }
}
