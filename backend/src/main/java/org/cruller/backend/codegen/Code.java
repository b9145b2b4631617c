package org.cruller.backend.codegen;

import static org.cruller.backend.ir.Type.I1;
import static org.cruller.backend.ir.Type.I32;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.cruller.backend.ir.Type;

/** Appends LLVM instructions to the text of a function, folding the few that would otherwise abound. */
public final class Code {
    /** A place that is assigned more than once. LLVM makes the phis. */
    public record Variable(Type type, Operand address) {}

    /** For an element of a shuffle that may be anything. */
    static final int ANY = -1;

    private final LlvmFile file;
    private final String prefix;
    private final Code prologue;
    private final StringBuilder text = new StringBuilder();
    private final Set<String> expectedOtherwise = new HashSet<>();
    // Between blocks, LLVM holds vectors of bits or bytes packed. So their users start from the ints that they came of.
    private final Map<String, Operand> uncut = new HashMap<>();
    private String label = "start";
    private int count;

    public Code(LlvmFile file) {
        this.file = file;
        prefix = "v";
        prologue = new Code(file, "p");
    }

    private Code(LlvmFile file, String prefix) {
        this.file = file;
        this.prefix = prefix;
        prologue = this;
    }

    public LlvmFile file() {
        return file;
    }

    /** Straight code that runs before all of this. */
    public Code prologue() {
        return prologue;
    }

    /** Adds the finished function to the file. */
    public void define(String heading, List<Operand> parameters, String attributes) {
        file.add("define " + heading + "(" + join(parameters) + ") #0 " + attributes + " {\n" + prologue.text
                + "  br label %start\nstart:\n" + text + "}\n");
    }

    public void statement(String statement) {
        text.append("  ").append(statement).append('\n');
    }

    public Operand value(Type type, String expression) {
        Operand result = new Operand(type, "%" + prefix + count++);
        text.append("  ").append(result.text()).append(" = ").append(expression).append('\n');
        return result;
    }

    public Operand binary(String op, Operand left, Operand right) {
        if (file.target().widensMasks(left.type()) && (op.equals("and") || op.equals("or") || op.equals("xor"))) {
            return signs(binary(op, resize(left, I32, true), resize(right, I32, true)));
        }
        return value(left.type(), op + " " + left + ", " + right.text());
    }

    public Operand add(Operand left, Operand right) {
        Long first = left.known();
        Long second = right.known();
        if (first != null && second != null && left.type().bits() <= Long.SIZE) {
            return left.like(first + second);
        }
        return left.isZero() ? right : right.isZero() ? left : binary("add", left, right);
    }

    public Operand add(Operand left, long right) {
        return add(left, left.like(right));
    }

    public Operand multiply(Operand value, long factor) {
        Long known = value.known();
        return known != null
                ? value.like(known * factor)
                : factor == 1 ? value : binary("mul", value, value.like(factor));
    }

    /** Both conditions. */
    public Operand and(Operand left, Operand right) {
        return left.isTrue()
                ? right
                : right.isTrue() || left.text().equals(right.text()) ? left : binary("and", left, right);
    }

    public Operand not(Operand condition) {
        return binary("xor", condition, condition.like(-1));
    }

    public Operand compare(String predicate, Operand left, Operand right) {
        if (left.type().element().bits() > 1 && (uncut.containsKey(left.text()) || uncut.containsKey(right.text()))) {
            boolean signed = predicate.startsWith("s");
            return compare(predicate, resize(left, I32, signed), resize(right, I32, signed));
        }
        String op = left.type().element() instanceof Type.Real ? "fcmp " : "icmp ";
        return value(left.type().withElement(I1), op + predicate + " " + left + ", " + right.text());
    }

    public Operand compare(String predicate, Operand left, long right) {
        return compare(predicate, left, left.like(right));
    }

    /** The mask of the lanes whose int is -1. All others are 0. */
    Operand signs(Operand ints) {
        Operand mask = compare("slt", ints, 0);
        uncut.put(mask.text(), ints);
        return mask;
    }

    /** The ints that a vector of narrower ones was cut from; else the value itself. */
    Operand uncut(Operand value) {
        return uncut.getOrDefault(value.text(), value);
    }

    Operand phi(Operand first, String firstLabel, Operand second, String secondLabel) {
        return value(
                first.type(),
                "phi " + Operand.nameOf(first.type()) + " [" + first.text() + ", %" + firstLabel + "], ["
                        + second.text() + ", %" + secondLabel + "]");
    }

    public Operand select(Operand condition, Operand ifTrue, Operand ifFalse) {
        if (file.target().widensMasks(ifTrue.type()) && condition.type().length() > 1 && !condition.isTrue()) {
            return binary("or", and(condition, ifTrue), and(not(condition), ifFalse));
        }
        return condition.isTrue()
                ? ifTrue
                : value(ifTrue.type(), "select " + condition + ", " + ifTrue + ", " + ifFalse);
    }

    /** Converts each element. */
    public Operand cast(String op, Operand value, Type element) {
        if (op.endsWith("itofp")
                && value.type() instanceof Type.Vector
                && value.type().element().bits() < Integer.SIZE) {
            return cast("sitofp", resize(value, I32, op.equals("sitofp")), element);
        }
        Type type = value.type().withElement(element);
        return value(type, op + " " + value + " to " + Operand.nameOf(type));
    }

    public Operand resize(Operand value, Type element, boolean signed) {
        int bits = value.type().element().bits();
        if (bits == element.bits()) {
            return value;
        }
        Operand whole = uncut.get(value.text());
        if (whole != null && bits < element.bits()) {
            return resize(extendInPlace(whole, bits, signed), element, signed);
        }
        Operand resized = cast(bits > element.bits() ? "trunc" : signed ? "sext" : "zext", value, element);
        if (bits == Integer.SIZE
                && element.bits() < bits
                && element.bits() > 1
                && value.type() instanceof Type.Vector) {
            uncut.put(resized.text(), value);
        }
        return resized;
    }

    private Operand extendInPlace(Operand ints, int bits, boolean signed) {
        if (!signed) {
            return binary("and", ints, ints.like((1L << bits) - 1));
        }
        Operand unused = ints.like(Integer.SIZE - bits);
        return bits == 1 ? ints : binary("ashr", binary("shl", ints, unused), unused);
    }

    public Operand bitcast(Operand value, Type type) {
        String name = Operand.nameOf(type);
        return name.equals(Operand.nameOf(value.type())) ? value : value(type, "bitcast " + value + " to " + name);
    }

    public Operand extract(Operand vector, Operand index) {
        return value(vector.type().element(), "extractelement " + vector + ", " + index);
    }

    Operand insert(Operand vector, Operand element, int index) {
        return value(vector.type(), "insertelement " + vector + ", " + element + ", i32 " + index);
    }

    public Operand splat(Operand scalar, int lanes) {
        if (lanes == 1) {
            return scalar;
        }
        Type type = new Type.Vector(scalar.type(), lanes);
        if (scalar.text().charAt(0) != '%') {
            return new Operand(type, scalar.isZero() ? "zeroinitializer" : "splat (" + scalar + ")");
        }
        if (file.target().widensMasks(type)) {
            return signs(splat(resize(scalar, I32, true), lanes));
        }
        String name = Operand.nameOf(type);
        Operand first = value(type, "insertelement " + name + " poison, " + scalar + ", i32 0");
        return value(type, "shufflevector " + first + ", " + name + " poison, <" + lanes + " x i32> zeroinitializer");
    }

    /** A vector of elements picked from the two, numbered on from the first into the second. */
    public Operand shuffle(Operand first, Operand second, int length, IntUnaryOperator pick) {
        StringJoiner picks = new StringJoiner(", i32 ", " x i32> <i32 ", ">");
        for (int i = 0; i < length; i++) {
            int picked = pick.applyAsInt(i);
            picks.add(picked == ANY ? "poison" : Integer.toString(picked));
        }
        return value(
                new Type.Vector(first.type().element(), length),
                "shufflevector " + first + ", " + second + ", <" + length + picks);
    }

    /** That many elements of the vector. */
    Operand slice(Operand vector, int first, int length) {
        return length == vector.type().length() ? vector : shuffle(vector, vector, length, i -> first + i);
    }

    /** Joins vectors of one type, and then repeats the last up to a power of two of them. */
    public Operand concatenate(List<Operand> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        List<Operand> pairs = new ArrayList<>();
        for (int i = 0; i < parts.size(); i += 2) {
            Operand left = parts.get(i);
            pairs.add(shuffle(
                    left,
                    parts.get(Math.min(i + 1, parts.size() - 1)),
                    left.type().length() * 2,
                    IntUnaryOperator.identity()));
        }
        return concatenate(pairs);
    }

    public Operand offset(Operand pointer, Operand bytes) {
        return bytes.isZero() && bytes.type().length() == 1
                ? pointer
                : value(bytes.type().withElement(Operand.POINTER), "getelementptr i8, " + pointer + ", " + bytes);
    }

    public Operand offset(Operand pointer, long bytes) {
        return offset(pointer, Operand.i64(bytes));
    }

    public Operand load(Type type, Operand pointer) {
        return load(type, pointer, false);
    }

    public Operand load(Type type, Operand pointer, boolean isVolatile) {
        return value(
                type, (isVolatile ? "load volatile " : "load ") + Operand.nameOf(type) + ", " + pointer + ", align 1");
    }

    public Operand load(Type type, Operand pointer, long offset) {
        return load(type, offset(pointer, offset));
    }

    public void store(Operand value, Operand pointer) {
        store(value, pointer, false);
    }

    /** Asks for the cache line, which need not exist. */
    void prefetch(Operand pointer, boolean forWriting) {
        Operand keepClose = Operand.i32(3);
        Operand isData = Operand.i32(1);
        call(Type.VOID, "llvm.prefetch.p0", "", pointer, Operand.i32(forWriting ? 1 : 0), keepClose, isData);
    }

    public void store(Operand value, Operand pointer, boolean isVolatile) {
        statement((isVolatile ? "store volatile " : "store ") + value + ", " + pointer + ", align 1");
    }

    public void store(Operand value, Operand pointer, long offset) {
        store(value, offset(pointer, offset));
    }

    public Variable variable(Type type) {
        return new Variable(type, prologue.value(Operand.POINTER, "alloca " + Operand.nameOf(type)));
    }

    public Variable variable(Operand initial) {
        Variable variable = variable(initial.type());
        set(variable, initial);
        return variable;
    }

    public Operand get(Variable variable) {
        return load(variable.type(), variable.address());
    }

    public void set(Variable variable, Operand value) {
        store(value, variable.address());
    }

    /** Calls a function of LLVM's or of a library's, and declares it if need be. */
    public Operand call(Type result, String name, String attributes, Operand... arguments) {
        if (file.claim(name)) {
            StringJoiner types = new StringJoiner(", ");
            for (Operand argument : arguments) {
                types.add(Operand.nameOf(argument.type()));
            }
            file.add("declare " + Operand.nameOf(result) + " @" + name + "(" + types + ") " + attributes);
        }
        String call =
                "call " + Operand.nameOf(result) + " @" + name + "(" + join(List.of(arguments)) + ") " + attributes;
        if (result.bits() > 0) {
            return value(result, call);
        }
        statement(call);
        return new Operand(result, "");
    }

    /** An intrinsic that is named after, and gives, the type of its first argument. */
    public Operand intrinsic(String name, Operand... arguments) {
        Type type = arguments[0].type();
        return call(type, "llvm." + name + "." + suffix(type), "", arguments);
    }

    public static String suffix(Type type) {
        String element = type.element() instanceof Type.Pointer
                ? "p0"
                : (type.element() instanceof Type.Real ? "f" : "i")
                        + type.element().bits();
        return type instanceof Type.Vector ? "v" + type.length() + element : element;
    }

    public String newLabel() {
        return "b" + count++;
    }

    /** The label of the block that is being written. */
    public String label() {
        return label;
    }

    public void begin(String next) {
        label = next;
        text.append(next).append(":\n");
    }

    public void jump(String target) {
        statement("br label %" + target);
    }

    public void branch(Operand condition, String ifTrue, String ifFalse) {
        statement("br " + condition + ", label %" + ifTrue + ", label %" + ifFalse);
    }

    /** Goes on if the condition holds, and else leaves for the label. */
    public void proceedIf(Operand condition, String otherwise) {
        if (!condition.isTrue()) {
            String next = newLabel();
            branch(condition, next, otherwise);
            begin(next);
        }
    }

    /** Like {@link #proceedIf}, for a condition that nearly always holds. */
    public void expect(Operand condition, String otherwise) {
        if (!condition.isTrue()) {
            String next = newLabel();
            statement("br " + condition + ", label %" + next + ", label %" + otherwise + ", !prof !0");
            expectedOtherwise.add(otherwise);
            begin(next);
        }
    }

    /** Whether some {@link #expect} may leave for the label. */
    public boolean isTarget(String otherwise) {
        return expectedOtherwise.contains(otherwise);
    }

    /** Ends this block with a jump to the label, and begins that. */
    public void fallInto(String next) {
        jump(next);
        begin(next);
    }

    /** Runs the body for 0, and then for each further step below the limit. */
    public void repeat(Operand limit, int step, Consumer<Operand> body) {
        Long known = limit.known();
        if (known != null && known <= step) {
            body.accept(limit.like(0));
            return;
        }
        Variable counter = variable(limit.like(0));
        String again = newLabel();
        fallInto(again);
        Operand index = get(counter);
        body.accept(index);
        Operand next = add(index, step);
        set(counter, next);
        proceedIf(compare("uge", next, limit), again);
    }

    private static String join(List<Operand> operands) {
        StringJoiner joined = new StringJoiner(", ");
        for (Operand operand : operands) {
            joined.add(operand.toString());
        }
        return joined.toString();
    }
}
