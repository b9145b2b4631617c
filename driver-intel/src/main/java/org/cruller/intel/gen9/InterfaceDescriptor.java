package org.cruller.intel.gen9;

import java.util.Arrays;

/** INTERFACE_DESCRIPTOR_DATA: a kernel's code, binding table and needs. */
public final class InterfaceDescriptor {
    public static final int DWORDS = 8;
    public static final int BYTES = DWORDS * Integer.BYTES;
    public static final int KERNEL_ALIGNMENT = 64;

    private static final AddressField KERNEL_START = new AddressField(0, 6);
    private static final Bits KEEPS_DENORMALS = new Bits(2, 19, 1);
    private static final Bits SAMPLERS = new Bits(3, 5, 27);
    private static final Bits BINDING_TABLE = new Bits(4, 5, 11);
    private static final Bits OWN_REGISTERS = new Bits(5, 16, 16);
    private static final Bits THREADS = new Bits(6, 0, 10);
    private static final Bits LOCAL_MEMORY_SIZE = new Bits(6, 16, 5);
    private static final Bits BARRIER_ENABLE = new Bits(6, 21, 1);
    private static final Bits SHARED_REGISTERS = new Bits(7, 0, 8);
    private static final int REGISTER_BYTES = 32;
    private static final int SMALLEST_LOCAL_BYTES = 1024;

    private InterfaceDescriptor() {}

    public static void write(
            int[] dwords, long kernelOffset, int bindingTableOffset, int threads, int localBytes, int payloadBytes) {
        Arrays.fill(dwords, 0, DWORDS, 0);
        KERNEL_START.set(dwords, 0, kernelOffset);
        KEEPS_DENORMALS.set(dwords, 0, 1);
        BINDING_TABLE.set(dwords, 0, bindingTableOffset >> BINDING_TABLE.shift());
        THREADS.set(dwords, 0, threads);
        LOCAL_MEMORY_SIZE.set(dwords, 0, localSizeCode(localBytes));
        BARRIER_ENABLE.set(dwords, 0, 1);
        SHARED_REGISTERS.set(dwords, 0, Math.ceilDiv(payloadBytes, REGISTER_BYTES));
    }

    /** Adds what only Gen9 code needs. */
    public static void addInputs(int[] dwords, int ownRegisters, int samplersOffset) {
        OWN_REGISTERS.set(dwords, 0, ownRegisters);
        SAMPLERS.set(dwords, 0, samplersOffset >> SAMPLERS.shift());
    }

    /** Where the kernel lies in the instruction heap. */
    public static long kernelOffset(int[] dwords) {
        return KERNEL_START.get(dwords, 0);
    }

    /** Where the binding table lies in the surface state heap. */
    public static int bindingTableOffset(int[] dwords) {
        return BINDING_TABLE.get(dwords, 0) << BINDING_TABLE.shift();
    }

    public static int threads(int[] dwords) {
        return THREADS.get(dwords, 0);
    }

    /** Where the sampler states lie in the dynamic state heap. */
    public static long samplersOffset(int[] dwords) {
        return SAMPLERS.getUnsigned(dwords, 0) << SAMPLERS.shift();
    }

    /** How many registers of the payload each thread has for itself. */
    public static int ownRegisters(int[] dwords) {
        return OWN_REGISTERS.get(dwords, 0);
    }

    public static int sharedRegisters(int[] dwords) {
        return SHARED_REGISTERS.get(dwords, 0);
    }

    public static boolean hasBarrier(int[] dwords) {
        return BARRIER_ENABLE.get(dwords, 0) != 0;
    }

    /** A group's local memory, which comes in powers of two. */
    public static long localBytes(int[] dwords) {
        int code = LOCAL_MEMORY_SIZE.get(dwords, 0);
        return code == 0 ? 0 : (long) SMALLEST_LOCAL_BYTES << (code - 1);
    }

    private static int localSizeCode(int bytes) {
        return bytes == 0 ? 0 : 1 + Integer.SIZE - Integer.numberOfLeadingZeros((bytes - 1) / SMALLEST_LOCAL_BYTES);
    }
}
