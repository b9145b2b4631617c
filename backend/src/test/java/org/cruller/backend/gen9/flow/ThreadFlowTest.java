package org.cruller.backend.gen9.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.gen9.isa.Argument;
import org.cruller.backend.gen9.isa.Channels;
import org.cruller.backend.gen9.isa.Condition;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.Message;
import org.cruller.backend.gen9.isa.Opcode;
import org.junit.jupiter.api.Test;

class ThreadFlowTest {
    private static final int LENGTH = 16;
    private static final Message END = new Message(0, 0x27, false);

    @Test
    void shouldReturnOnlyToASubroutinesOwnCallers() {
        ThreadFlow flow = flow("call 4", "call 6", "call 4", "end", "call 6", "ret", "ret");

        assertThat(flow.returnPoints(5)).containsExactly(1, 3);
        assertThat(flow.returnPoints(6)).containsExactly(2, 5);
    }

    @Test
    void shouldRefuseRecursionThroughAnotherSubroutine() {
        assertThatThrownBy(() -> flow("call 2", "end", "call 4", "ret", "call 2", "ret"))
                .hasMessageStartingWith("the emulator lacks recursion, at byte 64 of the kernel: call");
    }

    private static ThreadFlow flow(String... lines) {
        List<EuInstruction> code = new ArrayList<>();
        for (String line : lines) {
            int target = line.startsWith("call") ? LENGTH * Integer.parseInt(line.substring(5)) : 0;
            code.add(
                    switch (line) {
                        case "end" -> instruction(code.size(), Opcode.SEND, END);
                        case "ret" -> instruction(code.size(), Opcode.RET, EuInstruction.Plain.PLAIN);
                        default ->
                            instruction(code.size(), Opcode.CALL, new EuInstruction.Targets(target, target, false));
                    });
        }
        return new ThreadFlow(code);
    }

    private static EuInstruction instruction(int index, Opcode opcode, EuInstruction.Extra extra) {
        Channels all = new Channels(8, 0, false, 0, Channels.Predicate.NONE);
        return new EuInstruction(
                index * LENGTH, LENGTH, opcode, all, Condition.NONE, false, false, Argument.NULL, List.of(), extra);
    }
}
