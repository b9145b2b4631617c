package org.cruller.backend.binary;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.ProgramVariables;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Combiner;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Global;
import org.cruller.backend.ir.ImageField;
import org.cruller.backend.ir.ImageKind;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem;

/**
 * The stored form of a kernel's code: its parameters, globals and instructions, numbered in that order, and then what
 * each of them refers to, since references may point forwards.
 */
final class FunctionCodec {
    private static final int MOST_ALIGNMENT = 1 << 30;

    private FunctionCodec() {}

    static void write(Encoder out, Function kernel) {
        Map<Object, Integer> numbers = new HashMap<>();
        int values = 0;
        out.number(kernel.parameters().size());
        for (Parameter parameter : kernel.parameters()) {
            numbers.put(parameter, values++);
            TypeCodec.write(out, parameter.type());
        }
        List<Global> globals = Global.usedBy(kernel);
        writeGlobals(out, globals);
        for (Global global : globals) {
            numbers.put(global, values++);
        }
        int blocks = 0;
        out.number(kernel.blocks().size());
        for (Block block : kernel.blocks()) {
            numbers.put(block, blocks++);
            out.number(block.instructions().size());
            for (Instruction instruction : block.instructions()) {
                numbers.put(instruction, values++);
                out.choice(instruction.op());
                TypeCodec.write(out, instruction.type());
                writeDetail(out, instruction.detail());
                out.string(instruction.source().file());
                out.number(instruction.source().line());
            }
        }
        for (Instruction instruction : kernel.instructions()) {
            writeReferences(out, instruction, numbers);
        }
    }

    static Function read(Decoder in, KernelInfo info) {
        List<Type> types = new ArrayList<>();
        for (int i = in.count(); i > 0; i--) {
            types.add(TypeCodec.read(in));
        }
        Function kernel = new Function(info.name(), Type.VOID, types);
        kernel.setKernel(info);
        List<Value> values = new ArrayList<>(kernel.parameters());
        values.addAll(readGlobals(in));
        Op[] ops = Op.values();
        for (int blocks = in.count(); blocks > 0; blocks--) {
            Block block = kernel.addBlock();
            for (int i = in.count(); i > 0; i--) {
                Op op = in.choice(ops);
                Type type = TypeCodec.read(in);
                Detail detail = readDetail(in, op);
                SourceLine source = new SourceLine(in.string(), in.number(Integer.MIN_VALUE, Integer.MAX_VALUE));
                block.instructions().add(new Instruction(op, type, detail, List.of(), source));
            }
            values.addAll(block.instructions());
        }
        for (Instruction instruction : kernel.instructions()) {
            for (int i = in.count(); i > 0; i--) {
                instruction
                        .operands()
                        .add(in.flag() ? new Constant(TypeCodec.read(in), in.number()) : in.element(values));
            }
            for (int i = in.count(); i > 0; i--) {
                instruction.targets().add(in.element(kernel.blocks()));
            }
        }
        return kernel;
    }

    private static void writeReferences(Encoder out, Instruction instruction, Map<Object, Integer> numbers) {
        out.number(instruction.operands().size());
        for (Value operand : instruction.operands()) {
            out.flag(operand instanceof Constant);
            if (operand instanceof Constant constant) {
                TypeCodec.write(out, constant.type());
                out.number(constant.bits());
            } else {
                out.number(requireNonNull(numbers.get(operand)));
            }
        }
        out.number(instruction.targets().size());
        for (Block target : instruction.targets()) {
            out.number(requireNonNull(numbers.get(target)));
        }
    }

    private static void writeGlobals(Encoder out, List<Global> globals) {
        Map<Global, Integer> numbers = new HashMap<>();
        out.number(globals.size());
        for (Global global : globals) {
            numbers.put(global, numbers.size());
            out.string(global.name());
            out.choice(global.space());
            out.number(global.size());
            out.number(global.alignment());
            out.number(global.place());
        }
        for (Global global : globals) {
            out.bytes(global.initialBytes());
            out.number(global.relocations().size());
            for (Global.Relocation pointer : global.relocations()) {
                out.number(pointer.offset());
                out.number(requireNonNull(numbers.get(pointer.target())));
                out.number(pointer.addend());
            }
        }
    }

    private static List<Global> readGlobals(Decoder in) {
        List<Global> globals = new ArrayList<>();
        for (int i = in.count(); i > 0; i--) {
            globals.add(new Global(
                    in.string(),
                    in.choice(AddressSpace.values()),
                    in.number(0, KernelInfo.MAX_CONSTANT_BYTES),
                    in.number(1, MOST_ALIGNMENT),
                    in.number(0, ProgramVariables.MAX_BYTES)));
        }
        for (Global global : globals) {
            byte[] bytes = in.bytes();
            if (bytes.length > global.size() || Integer.bitCount(global.alignment()) != 1) {
                throw in.malformed("global " + global.name() + " has a wrong size or alignment");
            }
            List<Global.Relocation> pointers = new ArrayList<>();
            for (int i = in.count(); i > 0; i--) {
                int offset = in.number(0, (int) global.size() - Long.BYTES);
                pointers.add(new Global.Relocation(offset, in.element(globals), in.number()));
            }
            global.initialise(bytes, pointers);
        }
        return globals;
    }

    private static void writeDetail(Encoder out, Detail detail) {
        if (detail instanceof Detail.Name name) {
            out.string(name.name());
        } else if (detail instanceof Detail.Index index) {
            out.number(index.index());
        } else if (detail instanceof Detail.Access access) {
            out.number(access.alignment());
            out.flag(access.isVolatile());
            out.choice(access.purpose());
        } else if (detail instanceof Detail.Allocation memory) {
            out.number(memory.size());
            out.number(memory.alignment());
        } else if (detail instanceof WorkItem item) {
            out.choice(item.query());
            out.number(item.dimension());
        } else if (detail instanceof Enum<?> choice) {
            out.choice(choice);
        }
    }

    private static Detail readDetail(Decoder in, Op op) {
        return switch (op) {
            case MATH, CALL -> new Detail.Name(in.string());
            case SURFACE -> new Detail.Index(in.number(0, KernelInfo.MAX_SURFACES - 1));
            case LOAD, STORE ->
                new Detail.Access(in.number(1, MOST_ALIGNMENT), in.flag(), in.choice(Detail.Access.Purpose.values()));
            case ALLOCATE -> new Detail.Allocation(in.number(0, Integer.MAX_VALUE), in.number(1, MOST_ALIGNMENT));
            case WORK_ITEM -> new WorkItem(in.choice(WorkItem.Query.values()), in.number(0, 2));
            case COMPARE -> in.choice(Comparison.values());
            case REDUCE, SCAN, ACCUMULATE -> in.choice(Combiner.values());
            case ATOMIC -> in.choice(Atomic.values());
            case READ_IMAGE, WRITE_IMAGE -> in.choice(ImageKind.values());
            case IMAGE_INFO -> in.choice(ImageField.values());
            default -> Detail.NONE;
        };
    }
}
