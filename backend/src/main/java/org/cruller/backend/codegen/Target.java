package org.cruller.backend.codegen;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.RegisterFile;

/** An instruction set to generate code for. It is chosen by feature bits, never by a processor's name. */
public enum Target {
    AVX512(32, 16, 'e', "avx512f avx512bw avx512cd avx512dq avx512vl avx2 fma f16c bmi1 bmi2 abm"),
    AVX2(16, 8, 'd', "avx2 fma f16c bmi1 bmi2 abm"),
    SSE4(16, 4, 'b', "sse4_2 popcnt");

    private final int registerCount;
    private final int lanes;
    private final char libmvecLetter;
    private final String flags;

    Target(int registerCount, int lanes, char libmvecLetter, String flags) {
        this.registerCount = registerCount;
        this.lanes = lanes;
        this.libmvecLetter = libmvecLetter;
        this.flags = flags;
    }

    /**
     * The widest target that a processor with these flags can run, or the one that is named.
     *
     * @param cpuFlags as {@code /proc/cpuinfo} spells them
     * @param name empty for the widest
     * @throws IllegalArgumentException if the name is unknown or the processor cannot run that target
     */
    public static Target choose(Set<String> cpuFlags, String name) {
        for (Target target : values()) {
            boolean named = target.name().equalsIgnoreCase(name);
            if (target.runsOn(cpuFlags) && (named || name.isEmpty())) {
                return target;
            }
            if (named) {
                throw new IllegalArgumentException("CRULLER_TARGET is " + name + ", which this processor cannot run");
            }
        }
        throw new IllegalArgumentException(
                name.isEmpty()
                        ? "Cruller needs an x86-64 processor with SSE 4.2"
                        : "CRULLER_TARGET is '" + name + "', and must be avx512, avx2 or sse4");
    }

    /** The feature flags of this machine's first processor. */
    public static Set<String> hostFlags() {
        try (BufferedReader lines = Files.newBufferedReader(Path.of("/proc/cpuinfo"))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("flags")) {
                    return new HashSet<>(Arrays.asList(line.split(" ", -1)));
                }
            }
            return Set.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean runsOn(Set<String> cpuFlags) {
        return cpuFlags.containsAll(Arrays.asList(flags.split(" ", -1)));
    }

    public RegisterFile registers() {
        return new RegisterFile(registerCount, lanes);
    }

    int registerBits() {
        return lanes * Integer.SIZE;
    }

    /** Whether the type is a mask, and this target has no registers for those and holds them as ints. */
    boolean widensMasks(Type type) {
        return this != AVX512 && type instanceof Type.Vector && type.element().bits() == 1;
    }

    char libmvecLetter() {
        return libmvecLetter;
    }

    String llvmFeatures() {
        String avx2 =
                "+avx2,+fma,+f16c,+bmi,+bmi2,+lzcnt,+popcnt,+prfchw,+fast-gather,+fast-variable-crosslane-shuffle,+fast-variable-perlane-shuffle";
        return switch (this) {
            case AVX512 -> avx2 + ",+avx512f,+avx512bw,+avx512cd,+avx512dq,+avx512vl,+evex512";
            case AVX2 -> avx2;
            case SSE4 -> "+sse4.2,+popcnt";
        };
    }
}
