package org.cruller.backend.gen9.flow;

import java.util.List;
import org.cruller.backend.gen9.isa.Argument;
import org.cruller.backend.gen9.isa.DataType;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.Opcode;

/** Says whether a kernel's floats lose their denormals, as they do until it sets a bit of cr0. */
final class Denormals {
    private static final int KEEPS_FLOATS = 1 << 7;

    private Denormals() {}

    /** The host has one switch for floats and doubles, so a kernel that has doubles keeps all. */
    static boolean areFlushed(List<EuInstruction> kernel) {
        for (EuInstruction instruction : kernel) {
            boolean setsControl =
                    RoundingModes.isControl(instruction.destination()) && instruction.opcode() != Opcode.AND;
            for (Argument source : instruction.sources()) {
                if (source.type() == DataType.DF || (setsControl && mayKeep(source))) {
                    return false;
                }
            }
            if (instruction.destination().type() == DataType.DF) {
                return false;
            }
        }
        return true;
    }

    private static boolean mayKeep(Argument source) {
        return source instanceof Argument.Immediate immediate
                ? (immediate.bits() & KEEPS_FLOATS) != 0
                : !RoundingModes.isControl(source);
    }
}
