package org.cruller.backend.gen9.flow;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cruller.backend.gen9.isa.Argument;
import org.cruller.backend.gen9.isa.Argument.Direct;
import org.cruller.backend.gen9.isa.Bank;
import org.cruller.backend.gen9.isa.Channels;
import org.cruller.backend.gen9.isa.Channels.Predicate;
import org.cruller.backend.gen9.isa.Condition;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.EuInstruction.Targets;
import org.cruller.backend.gen9.isa.Opcode;

/**
 * Blanks out the refinement after the first step of a division or a square root. The emulator's first step always takes
 * the early out, so the {@code if} that tests it lets no channel in, and would only make the masks unknown.
 */
final class EarlyOuts {
    private EarlyOuts() {}

    static List<EuInstruction> skip(List<EuInstruction> kernel) {
        Set<Integer> targets = new HashSet<>();
        for (EuInstruction instruction : kernel) {
            if (instruction.extra() instanceof Targets branch) {
                targets.add(branch.jump());
                targets.add(branch.update());
            }
        }
        List<EuInstruction> result = new ArrayList<>(kernel);
        for (int step = 0; step < kernel.size(); step++) {
            Channels channels = kernel.get(step).channels();
            if (kernel.get(step).condition() != Condition.EO || channels.isPredicated()) {
                continue;
            }
            int test = step + 1;
            while (!targets.contains(kernel.get(test).address()) && leavesFlags(kernel.get(test))) {
                test++;
            }
            int end = test + 1;
            while (end < kernel.size() && kernel.get(end).opcode() == Opcode.MADM) {
                end++;
            }
            if (end < kernel.size()
                    && !targets.contains(kernel.get(test).address())
                    && guards(kernel.get(test), kernel.get(end), channels)) {
                // The endif stays, since it may be where the thread learns that no channel is left.
                for (int i = test; i < end; i++) {
                    result.set(i, nop(kernel.get(i)));
                }
            }
        }
        return result;
    }

    private static boolean leavesFlags(EuInstruction instruction) {
        return !instruction.opcode().isControl()
                && !instruction.endsThread()
                && !instruction.setsFlags()
                && !(instruction.destination() instanceof Direct to && to.bank() == Bank.FLAG);
    }

    private static boolean guards(EuInstruction test, EuInstruction end, Channels step) {
        Channels channels = test.channels();
        return test.opcode() == Opcode.IF
                && end.opcode() == Opcode.ENDIF
                && ((Targets) test.extra()).jump() == end.address()
                && channels.bits() == step.bits()
                && channels.flag() == step.flag()
                && channels.predicate().group() == 1
                && channels.predicate().isInverted();
    }

    private static EuInstruction nop(EuInstruction old) {
        return new EuInstruction(
                old.address(),
                old.length(),
                Opcode.NOP,
                new Channels(1, 0, true, 0, Predicate.NONE),
                Condition.NONE,
                false,
                false,
                Argument.NULL,
                List.of(),
                EuInstruction.Plain.PLAIN);
    }
}
