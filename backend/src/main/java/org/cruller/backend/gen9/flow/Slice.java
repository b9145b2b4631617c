package org.cruller.backend.gen9.flow;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.gen9.isa.Argument.Direct;
import org.cruller.backend.gen9.isa.EuInstruction;

/** Neighbouring channels of an instruction, eight at most. Code is generated for one slice at a time. */
public record Slice(EuInstruction instruction, int start, int count) {
    public static final int WIDTH = 8;

    public static List<Slice> of(EuInstruction instruction) {
        return of(instruction, instruction.channels().count());
    }

    /** The slices of the first channels. */
    public static List<Slice> of(EuInstruction instruction, int channels) {
        List<Slice> slices = new ArrayList<>();
        for (int start = 0; start < channels; start += WIDTH) {
            slices.add(new Slice(instruction, start, Math.min(WIDTH, channels - start)));
        }
        return slices;
    }

    public Slice firstChannel() {
        return new Slice(instruction, start, 1);
    }

    /** Where in {@link Storage} each channel's element begins. */
    public int[] addresses(Direct operand) {
        int[] addresses = new int[count];
        for (int i = 0; i < count; i++) {
            addresses[i] = Storage.address(operand, start + i);
        }
        return addresses;
    }
}
