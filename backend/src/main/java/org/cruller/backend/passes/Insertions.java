package org.cruller.backend.passes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;

/** Instructions that wait to be put after others, so that a pass can go on reading the function as it was. */
final class Insertions {
    private final List<Instruction> first = new ArrayList<>();
    private final Map<Instruction, List<Instruction>> followers = new HashMap<>();

    Instruction atEntry(Instruction added) {
        first.add(added);
        return added;
    }

    Instruction after(Instruction present, Instruction added) {
        followers.putIfAbsent(present, new ArrayList<>());
        requireNonNull(followers.get(present)).add(added);
        return added;
    }

    void applyTo(Function function) {
        for (Block block : function.blocks()) {
            List<Instruction> old = List.copyOf(block.instructions());
            block.instructions().clear();
            for (Instruction instruction : old) {
                block.instructions().add(instruction);
                block.instructions().addAll(followers.getOrDefault(instruction, List.of()));
            }
        }
        function.entry().instructions().addAll(0, first);
    }
}
