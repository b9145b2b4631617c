package org.cruller.backend.ir;

import java.util.List;

/** A variable outside any stack frame: constant data or a work-group's local memory. As a value, its address. */
public final class Global implements Value {
    /** Says that the 8 bytes at {@code offset} hold the address of {@code target} plus {@code addend}. */
    public record Relocation(int offset, Global target, long addend) {}

    private final String name;
    private final AddressSpace space;
    private final long size;
    private final int alignment;
    private byte[] initialBytes = new byte[0];
    private List<Relocation> relocations = List.of();

    public Global(String name, AddressSpace space, long size, int alignment) {
        this.name = name;
        this.space = space;
        this.size = size;
        this.alignment = alignment;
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
