package org.cruller.backend.codegen;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Short vectors kept as memory has them, one work-item's elements after another's. Where a store's elements come from
 * such loads by the same operations, those are done in that order too, and nothing is transposed.
 */
final class Dense {
    private static final int MOST_OPERATIONS = 100;

    /** A load's first element lies that many bytes into each lane's part of the memory. */
    private record Source(Operand memory, int start) {}

    private final Code code;
    private final Values values;
    private final int lanes;
    private final Map<Value, Source> sources = new HashMap<>();
    private final Map<List<Value>, Operand> made = new HashMap<>();

    Dense(Code code, Values values, int lanes) {
        this.code = code;
        this.values = values;
        this.lanes = lanes;
    }

    /** One vector of the lanes' elements in memory order. */
    static Operand interleave(Code code, List<Operand> elements) {
        int count = elements.size();
        int lanes = elements.getFirst().type().length();
        Operand joined = code.concatenate(elements);
        return count == 1 ? joined : code.shuffle(joined, joined, lanes * count, i -> i % count * lanes + i / count);
    }

    /** Each lane's element at that index. */
    Operand column(Operand memory, int index, Type element) {
        Operand all = as(memory, element);
        int count = all.type().length() / lanes;
        return code.shuffle(all, all, lanes, lane -> lane * count + index);
    }

    /** The same bytes as a vector of other elements. */
    Operand as(Operand memory, Type element) {
        return code.bitcast(memory, new Type.Vector(element, memory.type().bits() / element.bits()));
    }

    void loaded(Instruction load, Operand memory, int start) {
        sources.put(load, new Source(memory, start));
    }

    /** The elements in memory order, or null if that would take a transposition. */
    @Nullable
    Operand of(List<Value> elements) {
        return Integer.bitCount(elements.size()) == 1
                        && elements.stream()
                                .allMatch(element -> element.type()
                                        .equals(elements.getFirst().type()))
                        && !isSame(elements)
                ? withoutTransposing(elements)
                : null;
    }

    /** The same, with whatever transpositions it takes. */
    Operand inMemoryOrder(List<Value> elements) {
        Operand direct = withoutTransposing(elements);
        if (direct != null) {
            return direct;
        }
        List<Operand> vectors = new ArrayList<>();
        for (Value element : elements) {
            vectors.add(values.vector(element));
        }
        return interleave(code, vectors);
    }

    /** Notes that the vector has the elements in memory order. */
    void hold(List<Value> elements, Operand vector) {
        for (int i = 0; i < elements.size(); i++) {
            sources.put(
                    elements.get(i),
                    new Source(vector, i * elements.get(i).type().bytes()));
        }
    }

    /** The element's lanes, if it is held. */
    @Nullable
    Operand columnOf(Value element) {
        Source source = sourceOf(element);
        return source == null
                ? null
                : column(source.memory(), source.start() / element.type().bytes(), element.type());
    }

    /** Whether the elements come of leaves by the same operations. Adds each step of that to the set. */
    boolean isRegular(List<Value> elements, Set<List<Value>> seen, Predicate<List<Value>> isLeaf) {
        if (!seen.add(elements) || isSame(elements) || isUniform(elements) || isLeaf.test(elements)) {
            return true;
        }
        if (seen.size() > MOST_OPERATIONS || !isOneOperation(elements)) {
            return false;
        }
        for (int i = 0; i < ((Instruction) elements.getFirst()).operands().size(); i++) {
            if (!isRegular(operands(elements, i), seen, isLeaf)) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Operand withoutTransposing(List<Value> elements) {
        made.clear();
        return isRegular(elements, new HashSet<>(), leaf -> picks(leaf) != null) ? write(elements) : null;
    }

    private boolean isOneOperation(List<Value> elements) {
        if (!(elements.getFirst() instanceof Instruction first)
                || !first.op().isPure()
                || first.op().compareTo(Op.BITCAST) > 0) {
            return false;
        }
        for (Value element : elements) {
            if (!(element instanceof Instruction other)
                    || other.op() != first.op()
                    || !other.type().equals(first.type())
                    || !other.detail().equals(first.detail())
                    || !other.operand(0).type().equals(first.operand(0).type())) {
                return false;
            }
        }
        // The code for these leans on what the first element's second operand is.
        return switch (first.op()) {
            case SDIV, UDIV, SREM, UREM, SHL, LSHR, ASHR -> isSame(operands(elements, 1));
            default -> true;
        };
    }

    private Operand write(List<Value> elements) {
        Operand result = made.get(elements);
        if (result != null) {
            return result;
        }
        int count = elements.size();
        List<Integer> picks = picks(elements);
        if (picks != null) {
            Operand all = as(
                    requireNonNull(sourceOf(elements.getFirst())).memory(),
                    elements.getFirst().type());
            int length = all.type().length() / lanes;
            result = code.shuffle(all, all, lanes * count, i -> i / count * length + picks.get(i % count));
        } else if (isSame(elements) && isUniform(elements)) {
            result = code.splat(values.strided(elements.getFirst()).base(), lanes * count);
        } else if (isUniform(elements)) {
            Operand once = new Operand(new Type.Vector(elements.getFirst().type(), count), "poison");
            for (int i = 0; i < count; i++) {
                once = code.insert(once, values.strided(elements.get(i)).base(), i);
            }
            result = code.shuffle(once, once, lanes * count, i -> i % count);
        } else if (isSame(elements)) {
            Operand each = values.vector(elements.getFirst());
            result = code.shuffle(each, each, lanes * count, i -> i / count);
        } else {
            Instruction first = (Instruction) elements.getFirst();
            List<Operand> operands = new ArrayList<>();
            for (int i = 0; i < first.operands().size(); i++) {
                operands.add(write(operands(elements, i)));
            }
            result = new Arithmetic(code).apply(first, operands);
        }
        made.put(elements, result);
        return result;
    }

    /** Each element's index in the one stretch of memory that all were loaded from; else null. */
    private @Nullable List<Integer> picks(List<Value> elements) {
        Source first = sourceOf(elements.getFirst());
        List<Integer> picks = new ArrayList<>();
        for (Value element : elements) {
            Source source = sourceOf(element);
            if (first == null
                    || source == null
                    || !source.memory().text().equals(first.memory().text())) {
                return null;
            }
            picks.add(source.start() / element.type().bytes());
        }
        return picks;
    }

    private @Nullable Source sourceOf(Value element) {
        if (element instanceof Instruction extract && extract.op() == Op.EXTRACT) {
            Source whole = sources.get(extract.operand(0));
            int offset = (int) ((Constant) extract.operand(1)).bits()
                    * element.type().bytes();
            return whole == null ? null : new Source(whole.memory(), whole.start() + offset);
        }
        return sources.get(element);
    }

    private boolean isUniform(List<Value> elements) {
        for (Value element : elements) {
            if (!values.shape(element).isUniform()) {
                return false;
            }
        }
        return true;
    }

    private static boolean isSame(List<Value> elements) {
        return Collections.frequency(elements, elements.getFirst()) == elements.size();
    }

    private static List<Value> operands(List<Value> elements, int index) {
        List<Value> operands = new ArrayList<>();
        for (Value element : elements) {
            operands.add(((Instruction) element).operand(index));
        }
        return operands;
    }
}
