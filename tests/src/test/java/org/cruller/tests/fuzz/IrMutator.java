package org.cruller.tests.fuzz;

import static org.cruller.tests.fuzz.Fuzzer.pick;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Global;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Makes kernel images that pass the verifier, and that no compiler would have written. */
final class IrMutator {
    private static final List<Long> EDGES =
            List.of(0L, 1L, -1L, 64L, 4096L, 1L << 31, (1L << 31) - 1, 1L << 32, Long.MIN_VALUE, Long.MAX_VALUE);

    private IrMutator() {}

    static byte[] mutate(byte[] sample, Random random) {
        byte[] image = sample;
        for (int left = 1 + random.nextInt(8); left > 0; ) {
            byte[] changed = random.nextInt(3) == 0 ? Envelopes.mutate(image, random) : rewire(read(image), random);
            try {
                read(changed);
                image = changed;
                left--;
            } catch (IrException refused) {
                // Another change is tried.
            }
        }
        return image;
    }

    private static byte[] rewire(Function kernel, Random random) {
        Block block = pick(kernel.blocks(), random);
        Instruction old = pick(block.instructions(), random);
        if (old.op().isTerminator() && !old.targets().isEmpty() && random.nextBoolean()) {
            old.targets().set(random.nextInt(old.targets().size()), pick(kernel.blocks(), random));
        } else if (old.operands().isEmpty() || random.nextInt(4) == 0) {
            Instruction other = new Instruction(
                    pick(List.of(Op.values()), random), old.type(), old.detail(), old.operands(), old.source());
            block.instructions().set(block.instructions().indexOf(old), other);
            kernel.replaceUses(Map.of(old, other));
        } else {
            int index = random.nextInt(old.operands().size());
            old.operands().set(index, valueOf(old.operand(index).type(), kernel, random));
        }
        return KernelImage.write(kernel);
    }

    private static Value valueOf(Type type, Function kernel, Random random) {
        List<Value> values = new ArrayList<>(kernel.parameters());
        values.addAll(Global.usedBy(kernel));
        values.addAll(kernel.instructions());
        values.removeIf(value -> !value.type().equals(type));
        return values.isEmpty() || random.nextInt(3) == 0
                ? new Constant(type, pick(EDGES, random))
                : pick(values, random);
    }

    private static Function read(byte[] image) {
        return KernelImage.read(MemorySegment.ofArray(image));
    }
}
