package org.cruller.backend.ir;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A variable outside any stack frame: the program's, a work-group's, or constant data. As a value, its address. */
public final class Global implements Value {
    /** Says that the 8 bytes at {@code offset} hold the address of {@code target} plus {@code addend}. */
    public record Relocation(int offset, Global target, long addend) {}

    private final String name;
    private final AddressSpace space;
    private final long size;
    private final int alignment;
    private final long place;
    private byte[] initialBytes = new byte[0];
    private List<Relocation> relocations = List.of();

    public Global(String name, AddressSpace space, long size, int alignment) {
        this(name, space, size, alignment, 0);
    }

    public Global(String name, AddressSpace space, long size, int alignment, long place) {
        this.place = place;
        this.name = name;
        this.space = space;
        this.size = size;
        this.alignment = alignment;
    }

    /** The globals that the function uses, in the order of first use, and then those that they point to. */
    public static List<Global> usedBy(Function function) {
        List<Global> used = new ArrayList<>();
        Set<Global> seen = new HashSet<>();
        for (Instruction instruction : function.instructions()) {
            for (Value operand : instruction.operands()) {
                if (operand instanceof Global global && seen.add(global)) {
                    used.add(global);
                }
            }
        }
        for (int i = 0; i < used.size(); i++) {
            for (Relocation pointer : used.get(i).relocations) {
                if (seen.add(pointer.target())) {
                    used.add(pointer.target());
                }
            }
        }
        return used;
    }

    /** Sets the contents, apart from construction because variables may point to each other. */
    public void initialise(byte[] bytes, List<Relocation> pointers) {
        initialBytes = bytes;
        relocations = List.copyOf(pointers);
    }

    public String name() {
        return name;
    }

    public AddressSpace space() {
        return space;
    }

    public long size() {
        return size;
    }

    public int alignment() {
        return alignment;
    }

    /** For a variable in global memory, once it is linked, its offset among the program's. */
    public long place() {
        return place;
    }

    /** The leading bytes, not to be modified. The rest, up to {@link #size}, are zero. */
    public byte[] initialBytes() {
        return initialBytes;
    }

    public List<Relocation> relocations() {
        return relocations;
    }

    @Override
    public Type type() {
        return new Type.Pointer(space);
    }
}
