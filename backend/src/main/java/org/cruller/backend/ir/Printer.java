package org.cruller.backend.ir;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes the IR as text for people. Nothing reads it back. */
public final class Printer {
    private static final int MOST_BYTES_SHOWN = 32;

    private final Map<Object, String> names = new HashMap<>();
    private final StringBuilder text = new StringBuilder();

    private Printer(Function function) {
        int values = 0;
        int blocks = 0;
        for (Block block : function.blocks()) {
            names.put(block, "b" + blocks++);
            for (Instruction instruction : block.instructions()) {
                if (!(instruction.type() instanceof Type.Nothing)) {
                    names.put(instruction, "%" + values++);
                }
            }
        }
    }

    public static String print(List<Function> functions) {
        StringBuilder text = new StringBuilder();
        for (Function function : functions) {
            text.append(text.isEmpty() ? "" : "\n").append(print(function));
        }
        return text.toString();
    }

    /** The globals that the function uses, and then the function. */
    public static String print(Function function) {
        return print(function, Map.of());
    }

    /** The same, with a note beside some of the instructions. */
    public static String print(Function function, Map<Instruction, String> notes) {
        Printer printer = new Printer(function);
        for (Global global : Global.usedBy(function)) {
            printer.global(global);
        }
        printer.function(function, notes);
        return printer.text.toString();
    }

    /** One instruction, with the names that it has in the text of its function. */
    public static String print(Function function, Instruction instruction) {
        Printer printer = new Printer(function);
        printer.instruction(instruction);
        return printer.text.toString();
    }

    public static String print(Type type) {
        return switch (type) {
            case Type.Nothing _ -> "void";
            case Type.Int integer -> "i" + integer.bits();
            case Type.Real real -> "f" + real.bits();
            case Type.Pointer pointer -> word(pointer.space()) + "*";
            case Type.Vector vector -> print(vector.element()) + "x" + vector.length();
        };
    }

    private void global(Global global) {
        text.append(word(global.space())).append(" @").append(global.name());
        text.append(" size ").append(global.size()).append(" align ").append(global.alignment());
        byte[] bytes = global.initialBytes();
        if (bytes.length > 0) {
            text.append(" = ").append(HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, MOST_BYTES_SHOWN)));
            text.append(bytes.length > MOST_BYTES_SHOWN ? "..." : "");
        }
        for (Global.Relocation pointer : global.relocations()) {
            text.append(" [" + pointer.offset() + ": @" + pointer.target().name() + " + " + pointer.addend() + "]");
        }
        text.append('\n');
    }

    private void function(Function function, Map<Instruction, String> notes) {
        text.append(function.isKernel() ? "kernel " : "function ").append(print(function.result()));
        text.append(' ').append(function.name()).append('(');
        for (Parameter parameter : function.parameters()) {
            text.append(parameter.index() > 0 ? ", " : "").append(print(parameter.type()) + " " + name(parameter));
        }
        text.append(") {\n");
        SourceLine shown = SourceLine.UNKNOWN;
        for (Block block : function.blocks()) {
            text.append(names.get(block)).append(":\n");
            for (Instruction instruction : block.instructions()) {
                text.append("  ");
                instruction(instruction);
                text.append(notes.containsKey(instruction) ? "  [" + notes.get(instruction) + "]" : "");
                if (instruction.source().line() > 0 && !instruction.source().equals(shown)) {
                    shown = instruction.source();
                    text.append("  ; ").append(shown.file()).append(':').append(shown.line());
                }
                text.append('\n');
            }
        }
        text.append("}\n");
    }

    private void instruction(Instruction instruction) {
        if (!(instruction.type() instanceof Type.Nothing)) {
            text.append(name(instruction))
                    .append(" = ")
                    .append(print(instruction.type()))
                    .append(' ');
        }
        text.append(word(instruction.op())).append(detail(instruction.detail()));
        String separator = " ";
        for (Value operand : instruction.operands()) {
            text.append(separator).append(name(operand));
            separator = ", ";
        }
        List<Block> targets = instruction.targets();
        for (int i = 0; i < targets.size(); i++) {
            text.append(i > 0 ? ", " : instruction.op() == Op.PHI ? " from " : " to ");
            text.append(names.getOrDefault(targets.get(i), "b?"));
        }
    }

    private static String detail(Detail detail) {
        return switch (detail) {
            case Detail.None _ -> "";
            case Detail.Name name -> "(" + name.name() + ")";
            case Detail.Index index -> "(" + index.index() + ")";
            case Detail.Access access ->
                "(align " + access.alignment()
                        + (access.isAtomic() ? ", " + word(access.purpose()) : access.isVolatile() ? ", volatile" : "")
                        + ")";
            case Detail.Allocation memory -> "(size " + memory.size() + ", align " + memory.alignment() + ")";
            case WorkItem item -> "(" + word(item.query()) + " " + item.dimension() + ")";
            case Enum<?> choice -> "(" + word(choice) + ")";
        };
    }

    private String name(Value value) {
        return switch (value) {
            case Constant constant -> print(constant.type()) + " " + number(constant);
            case Global global -> "@" + global.name();
            case Parameter parameter -> "%p" + parameter.index();
            case Instruction instruction -> names.getOrDefault(instruction, "%?");
        };
    }

    private static String number(Constant constant) {
        Type element = constant.type().element();
        if (element instanceof Type.Real) {
            return element.bits() == 64 ? Double.toString(constant.real()) : Float.toString((float) constant.real());
        }
        return element.bits() == 1 ? Boolean.toString(constant.bits() != 0) : Long.toString(constant.bits());
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
