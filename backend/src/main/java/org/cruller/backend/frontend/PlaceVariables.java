package org.cruller.backend.frontend;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.abi.ProgramVariables;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Global;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/**
 * Gives program-scope variables their places in one buffer. Each kernel has its own copy of the constants that it uses,
 * at addresses of its own, so a constant whose address may reach another kernel moves into that buffer too.
 */
final class PlaceVariables {
    private final Map<Global, Global> placed = new LinkedHashMap<>();
    private long size;

    private PlaceVariables() {}

    /** @param hasBlocks whether some of the kernels are enqueued blocks, which may capture any address */
    static ProgramVariables run(List<Function> kernels, boolean hasBlocks) {
        List<Global> used = new ArrayList<>();
        boolean sharesAddresses = hasBlocks;
        for (Function kernel : kernels) {
            for (Global global : Global.usedBy(kernel)) {
                used.add(global);
                sharesAddresses |= global.space() == AddressSpace.GLOBAL;
            }
        }
        return sharesAddresses ? new PlaceVariables().placeAll(kernels, used) : ProgramVariables.NONE;
    }

    private ProgramVariables placeAll(List<Function> kernels, List<Global> used) {
        Set<Global> escaping = new HashSet<>();
        for (Function kernel : kernels) {
            escaping.addAll(escapingGlobals(kernel));
        }
        for (Global global : used) {
            if (global.space() == AddressSpace.GLOBAL
                    || !global.relocations().isEmpty()
                    || (global.space() == AddressSpace.CONSTANT && global.size() > 0 && escaping.contains(global))) {
                place(global);
                for (Global.Relocation pointer : global.relocations()) {
                    place(pointer.target());
                }
            }
        }
        for (Function kernel : kernels) {
            usePlaces(kernel);
        }
        return contents();
    }

    private void place(Global global) {
        if (placed.containsKey(global)) {
            return;
        }
        long offset = Math.ceilDiv(size, global.alignment()) * global.alignment();
        size = offset + Math.max(1, global.size());
        if (size > ProgramVariables.MAX_BYTES) {
            throw new IrException("the program's variables take more than " + ProgramVariables.MAX_BYTES
                    + " bytes, which is the limit");
        }
        placed.put(global, new Global(global.name(), AddressSpace.GLOBAL, global.size(), global.alignment(), offset));
    }

    private void usePlaces(Function kernel) {
        Builder start = new Builder(new Block());
        Map<Value, Value> replacements = new HashMap<>();
        for (Global global : Global.usedBy(kernel)) {
            Global variable = placed.get(global);
            if (variable != null) {
                replacements.put(global, start.bitcast(variable, global.type()));
            }
        }
        kernel.replaceUses(replacements);
        kernel.entry().instructions().addAll(0, start.block().instructions());
    }

    private ProgramVariables contents() {
        List<ProgramVariables.Contents> contents = new ArrayList<>();
        List<ProgramVariables.Pointer> pointers = new ArrayList<>();
        for (Map.Entry<Global, Global> entry : placed.entrySet()) {
            int offset = (int) entry.getValue().place();
            contents.add(new ProgramVariables.Contents(offset, entry.getKey().initialBytes()));
            for (Global.Relocation pointer : entry.getKey().relocations()) {
                long target = requireNonNull(placed.get(pointer.target())).place() + pointer.addend();
                pointers.add(new ProgramVariables.Pointer(offset + pointer.offset(), target));
            }
        }
        return new ProgramVariables((int) size, contents, pointers);
    }

    /** The globals that a stored pointer, or one made into an integer, may have been derived from. */
    private static Set<Global> escapingGlobals(Function kernel) {
        Deque<Value> pending = new ArrayDeque<>();
        for (Instruction user : kernel.instructions()) {
            if (user.op() == Op.STORE) {
                pending.addAll(user.operands().subList(1, user.operands().size()));
            } else if (user.op() == Op.BITCAST && !(user.type() instanceof Type.Pointer)) {
                pending.add(user.operand(0));
            }
        }
        Set<Global> found = new HashSet<>();
        Set<Value> seen = new HashSet<>();
        while (!pending.isEmpty()) {
            Value value = pending.pop();
            if (value instanceof Global global) {
                found.add(global);
            } else if (value instanceof Instruction derived
                    && derived.type() instanceof Type.Pointer
                    && derived.op() != Op.LOAD
                    && seen.add(derived)) {
                pending.addAll(derived.operands());
            }
        }
        return found;
    }
}
