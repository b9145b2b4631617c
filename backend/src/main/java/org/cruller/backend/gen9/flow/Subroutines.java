package org.cruller.backend.gen9.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.gen9.isa.Opcode;

/** Finds the calls that each {@code ret} may end. It refuses recursion, whose calls would share their masks. */
final class Subroutines {
    private final List<EuInstruction> code;
    private final IntUnaryOperator jumpTarget;
    private final Map<Integer, BitSet> bodies = new HashMap<>();
    private final Map<Integer, List<Integer>> returnPoints = new HashMap<>();
    private final BitSet underWay = new BitSet();

    Subroutines(List<EuInstruction> code, IntUnaryOperator jumpTarget) {
        this.code = code;
        this.jumpTarget = jumpTarget;
        for (int call = 0; call < code.size(); call++) {
            if (code.get(call).opcode() == Opcode.CALL) {
                BitSet body = calledBy(call);
                for (int i = body.nextSetBit(0); i >= 0; i = body.nextSetBit(i + 1)) {
                    if (code.get(i).opcode() == Opcode.RET) {
                        returnPoints.computeIfAbsent(i, _ -> new ArrayList<>()).add(call + 1);
                    }
                }
            }
        }
    }

    /** The instructions after the calls that lead to a {@code ret}. */
    List<Integer> returnPoints(int ret) {
        return returnPoints.getOrDefault(ret, List.of());
    }

    private BitSet calledBy(int call) {
        int entry = jumpTarget.applyAsInt(call);
        if (underWay.get(entry)) {
            throw new IsaException("the emulator lacks recursion").at(code.get(call));
        }
        BitSet body = bodies.get(entry);
        if (body == null) {
            underWay.set(entry);
            body = explore(entry);
            underWay.clear(entry);
            bodies.put(entry, body);
        }
        return body;
    }

    /** The instructions from an entry on, without those of the subroutines that it calls. */
    private BitSet explore(int entry) {
        BitSet body = new BitSet();
        BitSet pending = new BitSet();
        pending.set(entry);
        for (int i; (i = pending.nextSetBit(0)) >= 0 && i < code.size(); pending.andNot(body)) {
            body.set(i);
            EuInstruction instruction = code.get(i);
            if (instruction.opcode() == Opcode.CALL) {
                calledBy(i);
            } else if (instruction.extra() instanceof EuInstruction.Targets) {
                pending.set(jumpTarget.applyAsInt(i));
            }
            if (instruction.mayGoOn()) {
                pending.set(i + 1);
            }
        }
        return body;
    }
}
