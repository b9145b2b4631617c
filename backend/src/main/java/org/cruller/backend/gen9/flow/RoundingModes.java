package org.cruller.backend.gen9.flow;

import org.cruller.backend.gen9.isa.Argument;
import org.cruller.backend.gen9.isa.Argument.Direct;
import org.cruller.backend.gen9.isa.Argument.Immediate;
import org.cruller.backend.gen9.isa.Bank;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.Opcode;

/** Follows the rounding mode in cr0, to find the instructions that surely round to the nearest. */
public final class RoundingModes {
    public static final int SHIFT = 4;
    public static final int MASK = 3;

    private final int[][] before;

    RoundingModes(ThreadFlow flow) {
        before = flow.graph().constantsBefore(new int[] {0}, new Graph.Step() {
            @Override
            public void apply(int index, int[] mode) {
                if (isControl(flow.at(index).destination())) {
                    mode[0] = after(flow.at(index), mode[0]);
                }
            }
        });
    }

    public boolean isNearest(int index) {
        return before[index][0] == 0;
    }

    private static int after(EuInstruction write, int mode) {
        if (write.sources().isEmpty()
                || !(write.sources().getLast() instanceof Immediate immediate)
                || write.channels().isPredicated()) {
            return Graph.UNKNOWN;
        }
        int bits = (int) immediate.bits() >> SHIFT & MASK;
        if (write.opcode() == Opcode.MOV || (write.opcode() == Opcode.AND && bits == 0)) {
            return bits;
        }
        if (mode == Graph.UNKNOWN || !isControl(write.source(0))) {
            return Graph.UNKNOWN;
        }
        return switch (write.opcode()) {
            case AND -> mode & bits;
            case OR -> mode | bits;
            case XOR -> mode ^ bits;
            default -> Graph.UNKNOWN;
        };
    }

    static boolean isControl(Argument operand) {
        return operand instanceof Direct direct && direct.bank() == Bank.CONTROL && direct.offset() == 0;
    }
}
