package org.cruller.backend.codegen;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.Shape;
import org.cruller.backend.vectorize.VectorKernel;

/** Holds each line's work before the next probe. LLVM would move it down to its first use, and so into another line. */
final class LineResults {
    /** Types that fill registers. A mask would have to be built just for this. */
    private static final List<Type> HELD = List.of(Type.I8, Type.I16, Type.I32, Type.I64, Type.F32, Type.F64);

    private final Map<Instruction, Set<Instruction>> byProbe = new HashMap<>();

    LineResults(VectorKernel kernel) {
        for (Function part : kernel.continuations()) {
            part.blocks().forEach(this::collect);
        }
    }

    /** Writes a use, which becomes no instruction, of each result of the line that the probe ends. */
    void use(Code code, Values values, Instruction probe) {
        for (Instruction result : byProbe.getOrDefault(probe, Set.of())) {
            Shape shape = values.shape(result);
            if (shape.isAffine() || shape.isVarying()) {
                if (code.file().claim("llvm.fake.use")) {
                    code.file().add("declare void @llvm.fake.use(...)");
                }
                code.statement("call void (...) @llvm.fake.use(" + values.get(result, shape) + ")");
            }
        }
    }

    private void collect(Block block) {
        Set<Instruction> unused = new LinkedHashSet<>();
        for (Instruction instruction : block.instructions()) {
            instruction.operands().forEach(unused::remove);
            if (instruction.op() == Op.CALC_TIMESTAMP) {
                byProbe.put(instruction, unused);
                unused = new LinkedHashSet<>();
            } else if (instruction.op() != Op.PHI && HELD.contains(instruction.type())) {
                unused.add(instruction);
            }
        }
    }
}
