package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.gen9.isa.Bank.GENERAL_REGISTERS;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I8;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Code.Variable;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.gen9.flow.Storage;
import org.cruller.backend.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * The variables that hold a thread's registers, which LLVM turns into SSA values. A register has a home as a vector, and
 * each of its dwords one as a scalar, so that a loop counter is not tied to its neighbours. Each byte of the flags has
 * one too. A write goes to those homes that are read later, and to the thread's state if a barrier may come first.
 *
 * <p>In code with indirect operands, the general registers live in the thread's state and nowhere else.
 */
final class Homes {
    /** In {@link Usage}, the bytes of vectors and flags come first, and then the scalars. */
    private static final int SCALARS = Storage.BYTES;

    private static final int FLAG_BYTES = Storage.FLAGS * REGISTER_BYTES;

    private final Code code;
    private final Usage usage;
    private final int registersInMemory;
    private final Map<Integer, Variable> variables = new HashMap<>();

    /** The bytes of the flags that the current block has set, as the conditions that they were made of. */
    private final Map<Integer, Operand> conditions = new HashMap<>();

    private int index = -1;
    private BitSet live;
    private BitSet carried;

    Homes(Code code, Usage usage, boolean hasIndirectOperands) {
        this.code = code;
        this.usage = usage;
        registersInMemory = hasIndirectOperands ? GENERAL_REGISTERS : 0;
        live = usage.liveAfter(index);
        carried = usage.carriedAfter(index);
    }

    void moveTo(int instruction, boolean beginsBlock) {
        if (beginsBlock) {
            conditions.clear();
        }
        index = instruction;
        live = usage.liveAfter(index);
        carried = usage.carriedAfter(index);
    }

    /** Gives a register the value that it starts with: that in memory, or else zeros. */
    void initialise(int register, Supplier<@Nullable Operand> memory) {
        int start = register * REGISTER_BYTES;
        if (register < registersInMemory) {
            Operand from = memory.get();
            if (from != null) {
                code.store(code.load(Lanes.DWORDS, from), ThreadAbi.STATE, start);
            }
            return;
        }
        for (int home : homesIn(live, start, start + REGISTER_BYTES)) {
            Operand from = memory.get();
            int offset = (home < SCALARS ? home : (home - SCALARS) * Integer.BYTES) - start;
            Type type = typeOf(home);
            put(home, from == null ? Operand.constant(type, 0) : code.load(type, from, offset), isIn(carried, home));
        }
    }

    /** Fetches, after the current instruction, what was left in the thread's state. */
    void restore() {
        for (int home : homesIn(live, 0, Storage.BYTES)) {
            code.set(variable(home), code.load(typeOf(home), ThreadAbi.STATE, stateOffset(home)));
        }
    }

    /** Says that the instruction depends on these bytes of what {@link #vector} gives. */
    void readsBytes(int address, int bytes) {
        if (address >= registersInMemory * REGISTER_BYTES) {
            usage.read(index, address, address + bytes);
        }
    }

    Operand vector(int register) {
        return register < registersInMemory
                ? code.load(Lanes.DWORDS, ThreadAbi.STATE, (long) register * REGISTER_BYTES)
                : code.get(variable(register * REGISTER_BYTES));
    }

    /** An integer at a byte of {@link Storage}. */
    Operand scalar(int address, int bytes) {
        Type type = new Type.Int(bytes * Byte.SIZE);
        if (address < registersInMemory * REGISTER_BYTES) {
            return code.load(type, ThreadAbi.STATE, address);
        }
        int unit = address >= FLAG_BYTES ? 1 : Integer.BYTES;
        if (bytes > unit) {
            Operand low = code.resize(scalar(address, bytes / 2), type, false);
            Operand high = code.resize(scalar(address + bytes / 2, bytes / 2), type, false);
            return code.binary("or", low, code.binary("shl", high, high.like(type.bits() / 2)));
        }
        int home = address >= FLAG_BYTES ? address : SCALARS + address / unit;
        usage.read(index, home, home + 1);
        Operand whole = code.get(variable(home));
        int shift = address % unit * Byte.SIZE;
        return code.resize(shift == 0 ? whole : code.binary("lshr", whole, whole.like(shift)), type, false);
    }

    /** A byte of the flags as eight conditions. */
    Operand conditions(int address) {
        Operand known = conditions.get(address);
        return known != null ? known : Lanes.fromMask(code, scalar(address, 1), 0, Byte.SIZE);
    }

    void setConditions(int address, Operand values) {
        setScalar(address, Lanes.toBits(code, values));
        conditions.put(address, values);
    }

    void setScalar(int address, Operand value) {
        int bytes = value.type().bytes();
        if (address < registersInMemory * REGISTER_BYTES) {
            code.store(value, ThreadAbi.STATE, address);
        } else if (bytes > (address >= FLAG_BYTES ? 1 : Integer.BYTES)) {
            Type half = new Type.Int(value.type().bits() / 2);
            setScalar(address, code.resize(value, half, false));
            setScalar(
                    address + bytes / 2, code.resize(code.binary("lshr", value, value.like(half.bits())), half, false));
        } else if (address >= FLAG_BYTES) {
            conditions.remove(address);
            setWhole(address, () -> value);
        } else {
            setInVector(address, value);
            setInScalar(address, value);
        }
    }

    /**
     * Writes some bytes of a register.
     *
     * @param written a bit for each
     * @param value all of the register as it is afterwards
     * @param dword any of its dwords likewise
     */
    void setVector(int register, int written, Supplier<Operand> value, IntFunction<Operand> dword) {
        int start = register * REGISTER_BYTES;
        if (register < registersInMemory) {
            code.store(value.get(), ThreadAbi.STATE, start);
            return;
        }
        boolean isLive = false;
        boolean isCarried = false;
        for (int i = 0; i < REGISTER_BYTES; i++) {
            if ((written >>> i & 1) != 0) {
                usage.write(index, start + i, start + i + 1);
                isLive |= live.get(start + i);
                isCarried |= carried.get(start + i);
            } else if ((written >>> (i & -Integer.BYTES) & 0xf) != 0) {
                readsBytes(start + i, 1);
            }
        }
        for (int i = 0; i < Slice.WIDTH; i++) {
            int place = i;
            if (((written >>> (i * Integer.BYTES)) & 0xf) != 0) {
                setWhole(SCALARS + register * Slice.WIDTH + i, () -> dword.apply(place));
            }
        }
        if (isLive) {
            put(start, value.get(), isCarried);
        }
    }

    private void setInVector(int address, Operand value) {
        int end = address + value.type().bytes();
        usage.write(index, address, end);
        if (intersects(live, address, end)) {
            Type view = Lanes.of(value.type(), REGISTER_BYTES / value.type().bytes());
            Operand old = code.bitcast(vector(address / REGISTER_BYTES), view);
            int place = address % REGISTER_BYTES / value.type().bytes();
            Operand merged = code.value(view, "insertelement " + old + ", " + value + ", i32 " + place);
            put(address & -REGISTER_BYTES, code.bitcast(merged, Lanes.DWORDS), intersects(carried, address, end));
        }
    }

    private void setInScalar(int address, Operand value) {
        int home = SCALARS + address / Integer.BYTES;
        if (value.type().bytes() == Integer.BYTES) {
            setWhole(home, () -> value);
        } else if (live.get(home)) {
            int shift = address % Integer.BYTES * Byte.SIZE;
            Operand rest =
                    code.and(code.get(variable(home)), i32(~(((1 << value.type().bits()) - 1) << shift)));
            Operand placed = code.binary("shl", code.resize(value, I32, false), i32(shift));
            put(home, code.binary("or", rest, placed), carried.get(home));
        }
    }

    private void setWhole(int home, Supplier<Operand> value) {
        usage.write(index, home, home + 1);
        if (live.get(home)) {
            put(home, value.get(), carried.get(home));
        }
    }

    private void put(int home, Operand value, boolean isCarried) {
        code.set(variable(home), value);
        if (isCarried) {
            code.store(value, ThreadAbi.STATE, stateOffset(home));
        }
    }

    /** The homes of a range of registers that have a bit in the set. */
    private static List<Integer> homesIn(BitSet set, int from, int to) {
        List<Integer> homes = new ArrayList<>();
        for (int bit = set.nextSetBit(from); bit >= 0 && bit < to; ) {
            int home = bit < FLAG_BYTES ? bit & -REGISTER_BYTES : bit;
            homes.add(home);
            bit = set.nextSetBit(home + typeOf(home).bytes());
        }
        int end = SCALARS + to / Integer.BYTES;
        for (int bit = set.nextSetBit(SCALARS + from / Integer.BYTES); bit >= 0 && bit < end; ) {
            homes.add(bit);
            bit = set.nextSetBit(bit + 1);
        }
        return homes;
    }

    private static boolean isIn(BitSet set, int home) {
        return home < FLAG_BYTES ? intersects(set, home, home + REGISTER_BYTES) : set.get(home);
    }

    private static boolean intersects(BitSet set, int from, int to) {
        int first = set.nextSetBit(from);
        return first >= 0 && first < to;
    }

    private Variable variable(int home) {
        return variables.computeIfAbsent(home, _ -> code.variable(typeOf(home)));
    }

    private static Type typeOf(int home) {
        return home >= SCALARS ? I32 : home >= FLAG_BYTES ? I8 : Lanes.DWORDS;
    }

    private static long stateOffset(int home) {
        return home < SCALARS ? home : ThreadAbi.STATE_SCALARS + (long) (home - SCALARS) * Integer.BYTES;
    }
}
