package org.cruller.backend.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.MemoryPlan;
import org.cruller.backend.vectorize.Region;

/**
 * Gives each value that may be uninitialised a <i>shadow</i>: an integer as wide, with a 1 for each bit that is. Copying
 * and computing with such a value is no fault. It is announced where it picks a branch or an address, or leaves the
 * work-group. In memory the {@link Filler} stands for it.
 */
final class TrackDefinedness {
    private final MemoryPlan memory;
    private final Instrumentation checks;
    private final Set<Value> suspects = new HashSet<>();
    private final Map<Value, Value> shadows = new HashMap<>();
    private final Map<Value, Value> replacements = new HashMap<>();
    private final List<Instruction> phis = new ArrayList<>();
    private final Builder builder = new Builder(new Block());
    private final ShadowRules rules = new ShadowRules(builder, this::shadow);
    private final FillerWords words = new FillerWords(builder);

    private TrackDefinedness(MemoryPlan memory, Instrumentation checks) {
        this.memory = memory;
        this.checks = checks;
    }

    static void run(Function kernel, MemoryPlan memory, Instrumentation checks) {
        TrackDefinedness pass = new TrackDefinedness(memory, checks);
        pass.findSuspects(kernel.instructions());
        new ControlFlow(kernel).blocks().forEach(pass::rewrite);
        for (Instruction phi : pass.phis) {
            for (Block from : phi.targets()) {
                ((Instruction) pass.shadow(phi)).addIncoming(from, pass.shadow(phi.incoming(from)));
            }
        }
        kernel.replaceInstructions(pass.replacements);
    }

    private void findSuspects(List<Instruction> instructions) {
        for (boolean grew = true; grew; ) {
            grew = false;
            for (Instruction instruction : instructions) {
                grew |= isSuspect(instruction) && suspects.add(instruction);
            }
        }
    }

    private boolean isSuspect(Instruction instruction) {
        return switch (instruction.op()) {
            case UNDEFINED, ATOMIC -> true;
            case LOAD ->
                !(memory.regionOf(instruction) instanceof Region.ConstantVariable
                        || memory.regionOf(instruction) instanceof Region.ByValue);
            case ACCUMULATE -> false;
            default -> instruction.type().bits() > 0 && !Collections.disjoint(suspects, instruction.operands());
        };
    }

    private void rewrite(Block block) {
        List<Instruction> originals = List.copyOf(block.instructions());
        block.instructions().clear();
        builder.moveTo(block);
        for (Instruction instruction : originals) {
            builder.at(instruction.source());
            checkOperands(instruction);
            builder.add(instruction);
            // A vector is only ever taken apart, and each element is looked at then.
            if (suspects.contains(instruction) && !(instruction.type() instanceof Type.Vector)) {
                shadows.put(instruction, shadowOfResult(instruction));
            }
        }
    }

    private void checkOperands(Instruction user) {
        if (user.op().isAccess()) {
            requireDefined(user, user.operand(1), "address that depends on an uninitialised value");
        }
        switch (user.op()) {
            case BRANCH -> requireDefined(user, user.operand(0), "branch that depends on an uninitialised value");
            case ACCUMULATE -> requireDefined(user, user.operand(0), "uninitialised value in a work-group function");
            case STORE, ATOMIC -> {
                for (int i = 2; i < user.operands().size(); i++) {
                    checkStored(user, i);
                }
            }
            default -> {}
        }
    }

    private void checkStored(Instruction access, int operand) {
        Value value = access.operand(operand);
        if (!suspects.contains(value)) {
            return;
        }
        Region region = memory.regionOf(access);
        String use = "write of an uninitialised value" + (region.name().isEmpty() ? "" : " to " + region.name());
        if (!(access.detail() instanceof Detail.Access store)) {
            requireDefined(access, value, use);
            return;
        }
        // A copy of a struct takes its padding, and its unused fields, along.
        boolean isBuffer = region instanceof Region.Surface || region instanceof Region.Variable;
        if (!store.isCopy() && (isBuffer || region instanceof Region.Anywhere)) {
            Value isGlobal = isBuffer
                    ? Constant.TRUE
                    : builder.compare(Comparison.ULT, access.operand(1), Constant.i64(AddressSpace.LOCAL_WINDOW));
            announce(access, builder.apply(Op.AND, rules.any(value), isGlobal), use);
        }
        access.operands().set(operand, words.marked(value, shadow(value)));
    }

    private Value shadowOfResult(Instruction instruction) {
        Type type = new Type.Int(instruction.type().bits());
        return switch (instruction.op()) {
            case UNDEFINED -> {
                replacements.put(instruction, Constant.zero(instruction.type()));
                yield new Constant(type, -1);
            }
            case PHI -> {
                phis.add(instruction);
                yield builder.add(Instruction.phi(type));
            }
            case LOAD -> words.shadowOfLoaded(instruction, instruction, 0, memory);
            case EXTRACT -> {
                int index = (int) ((Constant) instruction.operand(1)).bits();
                yield words.shadowOfLoaded(instruction, (Instruction) instruction.operand(0), index, memory);
            }
            case ATOMIC -> shadowOfAtomic(instruction, type);
            default -> rules.of(instruction);
        };
    }

    // An update leaves no trace of the filler, so it cannot wait until its result matters.
    private Value shadowOfAtomic(Instruction atomic, Type type) {
        Value shadow = type.bytes() < Integer.BYTES ? Constant.zero(type) : words.shadowOf(atomic);
        if (atomic.detail() == Atomic.EXCHANGE) {
            return shadow;
        }
        Value isUndefined = builder.compare(Comparison.NE, shadow, Constant.zero(type));
        announce(atomic, isUndefined, "atomic update of uninitialised memory");
        return Constant.zero(type);
    }

    private void requireDefined(Instruction user, Value value, String use) {
        if (suspects.contains(value)) {
            announce(user, rules.any(value), use);
        }
    }

    private void announce(Instruction user, Value condition, String use) {
        checks.announce(builder, new Site.Uninitialised(user.source(), use), condition, List.of());
    }

    private Value shadow(Value value) {
        return shadows.getOrDefault(
                value, Constant.zero(new Type.Int(value.type().bits())));
    }
}
