package org.cruller.backend.frontend;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Reads one function: its header, blocks, phis and terminators. */
final class FunctionReader {
    /**
     * A parameter as the header declares it.
     *
     * @param type for a struct passed by value, that of the struct
     */
    record Declared(String name, LlvmType type, int alignment, boolean byValue) {}

    private final LlvmModule module;
    private final Cursor in;
    private final List<Declared> parameters = new ArrayList<>();
    private final Function function;
    private final boolean isKernel;
    private final Builder prologue = new Builder(new Block());
    private final Builder builder = new Builder(new Block());
    private final OperandReader operands;
    private final InstructionReader instructions;
    private final Map<String, Block> labels = new HashMap<>();
    // Switches and copies turn one of LLVM's blocks into several. Phis name the first of them.
    private final Map<Block, Block> origins = new HashMap<>();
    private final Map<Instruction, Map<Block, Value>> phiInputs = new HashMap<>();

    /** @param in just after {@code define} */
    FunctionReader(LlvmModule module, Cursor in) {
        this.module = module;
        this.in = in;
        operands = new OperandReader(in, module.types(), module.globals(), prologue);
        Cursor header = in.at(in.position());
        TypeReader.skipToType(in);
        Type result = module.types().simple(in);
        isKernel = isKernel(header);
        in.expect('@');
        String name = in.name();
        List<Type> types = new ArrayList<>();
        for (in.expect('('); !in.take(')'); in.take(',')) {
            types.add(module.types().simple(in));
            parameters.add(declared(module.types(), in, types.getLast()));
        }
        function = new Function(name, result, types);
        instructions = new InstructionReader(in, module, operands, function, builder, prologue);
    }

    /** clang also makes a {@code spir_kernel} of each block that is enqueued, but does not describe its arguments. */
    static boolean isKernel(Cursor header) {
        return header.find("!kernel_arg_addr_space");
    }

    Function read() {
        if (isKernel) {
            function.setKernel(new KernelSignature(module, in).read(function.name(), parameters));
        }
        int unnamed = 0;
        for (int i = 0; i < parameters.size(); i++) {
            String name = parameters.get(i).name();
            operands.define(name, List.of(function.parameters().get(i)));
            unnamed += Character.isDigit(name.charAt(0)) ? 1 : 0;
        }
        in.nextLine();
        Cursor first = in.at(in.position());
        first.name();
        readBlock(first.take(':') ? label() : Integer.toString(unnamed));
        while (!in.take('}')) {
            if (in.take('\n')) {
                continue;
            }
            readBlock(label());
        }
        connectPhis();
        function.entry().instructions().addAll(0, prologue.block().instructions());
        operands.resolve(function);
        ByValueCopies.insert(function, parameters);
        return function;
    }

    private static Declared declared(TypeReader types, Cursor in, Type type) {
        LlvmType passed = new LlvmType.Simple(type);
        int alignment = 0;
        boolean byValue = false;
        while (!in.take('%')) {
            if (in.take("byval")) {
                in.expect('(');
                passed = types.read(in);
                in.expect(')');
                byValue = true;
            } else if (in.take("align")) {
                alignment = (int) in.number();
            } else {
                in.skipAttribute();
            }
        }
        return new Declared(in.name(), passed, byValue && alignment > 0 ? alignment : passed.alignment(), byValue);
    }

    private String label() {
        String name = in.name();
        in.expect(':');
        in.nextLine();
        return name;
    }

    private Block block(String name) {
        Block block = labels.get(name);
        if (block == null) {
            block = new Block();
            labels.put(name, block);
        }
        return block;
    }

    private void readBlock(String name) {
        Block block = block(name);
        int first = function.blocks().size();
        function.blocks().add(block);
        builder.moveTo(block);
        for (boolean ended = false; !ended; in.nextLine()) {
            ended = readInstruction();
        }
        for (int i = first; i < function.blocks().size(); i++) {
            origins.put(function.blocks().get(i), block);
        }
    }

    /** Returns whether it was a terminator. */
    private boolean readInstruction() {
        locate();
        if (in.take('%')) {
            String name = in.name();
            in.expect('=');
            operands.define(name, in.take("phi") ? phi() : instructions.read(in.word()));
            return false;
        }
        String opcode = in.word();
        switch (opcode) {
            case "br" -> branch();
            case "switch" -> multiwayBranch();
            case "ret" -> leave(in.take("void") ? Constant.zero(Type.VOID) : operands.typed());
            case "unreachable" -> leave(Constant.zero(function.result()));
            default -> {
                instructions.read(opcode);
                return false;
            }
        }
        return true;
    }

    /** An instruction without a place keeps that of the one before. */
    private void locate() {
        SourceLine source = module.metadata().source(in.numberAfter("!dbg !", -1));
        if (source.line() > 0) {
            builder.at(source);
        }
    }

    private void leave(Value result) {
        if (result.type() instanceof Type.Nothing) {
            builder.emit(Op.RETURN, Type.VOID);
        } else {
            builder.emit(Op.RETURN, Type.VOID, result);
        }
    }

    private Block target() {
        in.take("label");
        in.expect('%');
        Block block = block(in.name());
        in.take(',');
        return block;
    }

    private void branch() {
        if (in.peek() == 'l') {
            builder.jump(target());
            return;
        }
        Value condition = operands.typed();
        Block ifTrue = target();
        Block ifFalse = target();
        if (ifTrue == ifFalse) {
            builder.jump(ifTrue);
        } else {
            builder.branch(condition, ifTrue, ifFalse);
        }
    }

    private void multiwayBranch() {
        Value selector = operands.typed();
        Block otherwise = target();
        TreeMap<Long, Block> cases = new TreeMap<>();
        for (in.nextLine(); !in.take(']'); in.nextLine()) {
            if (!(operands.typed() instanceof Constant key)) {
                throw in.unreadable();
            }
            cases.put(key.bits(), target());
        }
        locate();
        SwitchLowering.emit(function, builder, selector, cases, otherwise);
    }

    private List<Instruction> phi() {
        TypeReader.skipToType(in);
        LlvmType type = module.types().read(in);
        List<Instruction> phis = new ArrayList<>();
        for (LlvmType.Leaf leaf : type.leaves()) {
            phis.add(builder.add(Instruction.phi(leaf.type())));
            phiInputs.put(phis.getLast(), new HashMap<>());
        }
        while (in.take('[')) {
            List<Value> leaves = operands.leaves(type);
            Block from = target();
            for (int i = 0; i < leaves.size(); i++) {
                requireNonNull(phiInputs.get(phis.get(i))).put(from, leaves.get(i));
            }
            in.expect(']');
            in.take(',');
        }
        return phis;
    }

    private void connectPhis() {
        for (Block block : function.blocks()) {
            for (Block successor : block.successors()) {
                for (Instruction phi : successor.phis()) {
                    Map<Block, Value> inputs = phiInputs.get(phi);
                    if (inputs != null) {
                        phi.addIncoming(block, requireNonNull(inputs.get(origins.get(block))));
                    }
                }
            }
        }
    }
}
