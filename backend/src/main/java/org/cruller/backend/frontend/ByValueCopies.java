package org.cruller.backend.frontend;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Gives a function its own copy of each struct that it takes by value, unless it is a kernel that only reads it. */
final class ByValueCopies {
    private ByValueCopies() {}

    static void insert(Function function, List<FunctionReader.Declared> declarations) {
        for (Parameter parameter : function.parameters()) {
            FunctionReader.Declared declared = declarations.get(parameter.index());
            if (declared.byValue()) {
                insert(function, parameter, declared.type().size(), declared.alignment());
            }
        }
    }

    static void insert(Function function, Parameter parameter, long size, int alignment) {
        if (!(function.isKernel() && isOnlyRead(function, parameter))) {
            copy(function, parameter, size, alignment);
        }
    }

    private static boolean isOnlyRead(Function function, Parameter parameter) {
        Set<Value> addresses = new HashSet<>(List.of(parameter));
        for (Block block : new ControlFlow(function).blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (derives(instruction) && addresses.contains(instruction.operand(0))) {
                    addresses.add(instruction);
                }
            }
        }
        for (Instruction instruction : function.instructions()) {
            for (Value operand : instruction.operands()) {
                if (addresses.contains(operand) && instruction.op() != Op.LOAD && !derives(instruction)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean derives(Instruction instruction) {
        return instruction.op() == Op.OFFSET
                || (instruction.op() == Op.BITCAST && instruction.type() instanceof Type.Pointer);
    }

    private static void copy(Function function, Parameter parameter, long size, int alignment) {
        Block body = function.entry();
        Builder builder = new Builder(new Block());
        Value own = builder.emit(Op.ALLOCATE, parameter.type(), new Detail.Allocation(size, alignment), List.of());
        function.replaceUses(Map.of(parameter, own));
        List<Instruction> rest = new ArrayList<>();
        for (Instruction instruction : body.instructions()) {
            (instruction.op() == Op.ALLOCATE ? builder.block().instructions() : rest).add(instruction);
        }
        body.instructions().clear();
        body.instructions().addAll(rest);
        function.blocks().addFirst(builder.block());
        new BlockTransfer(function, builder, Constant.i64(size), alignment, false).copy(own, parameter);
        builder.jump(body);
    }
}
