package org.cruller.backend.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;

/** The text of one LLVM module: its functions, their declarations and its data. */
public final class LlvmFile {
    /** For a function that saves every register, so that a rare call costs its caller nothing until it is made. */
    public static final String SAVES_REGISTERS = "\"no_caller_saved_registers\"";

    private final Target target;
    private final StringBuilder text = new StringBuilder();
    private final Set<String> names = new HashSet<>();
    private final Map<String, Operand> strings = new HashMap<>();

    public LlvmFile(Target target) {
        this.target = target;
    }

    public Target target() {
        return target;
    }

    /** Whether this is the first mention of the name, whose declaration or definition the caller must then add. */
    public boolean claim(String name) {
        return names.add(name);
    }

    public void add(CharSequence definition) {
        text.append(definition).append('\n');
    }

    /** The address of a C string. Equal strings have one address. */
    public Operand string(String value) {
        Operand known = strings.get(value);
        if (known == null) {
            known = data("text." + strings.size(), (value + "\0").getBytes(UTF_8), 1);
            strings.put(value, known);
        }
        return known;
    }

    public Operand data(String name, byte[] bytes, int alignment) {
        if (claim(name)) {
            add("@" + name + " = private constant [" + bytes.length + " x i8] c" + quote(bytes) + ", align "
                    + alignment);
        }
        return new Operand(Operand.POINTER, "@" + name);
    }

    public static String quote(byte[] bytes) {
        StringBuilder quoted = new StringBuilder("\"");
        for (byte value : bytes) {
            if (value >= ' ' && value <= '~' && value != '"' && value != '\\') {
                quoted.append((char) value);
            } else {
                quoted.append('\\').append(HexFormat.of().toHexDigits(value));
            }
        }
        return quoted.append('"').toString();
    }

    @Override
    public String toString() {
        // LLVM's own vzeroupper would undo the work of a function that saves every register.
        return "target datalayout = \"e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128\"\n"
                + "target triple = \"x86_64-unknown-linux-gnu\"\n\n"
                + text
                + "attributes #0 = { nounwind \"target-cpu\"=\"x86-64\" \"tune-cpu\"=\"generic\" \"target-features\"=\""
                + target.llvmFeatures() + ",-vzeroupper\" \"min-legal-vector-width\"=\"512\""
                + " \"prefer-vector-width\"=\"512\" \"probe-stack\"=\"inline-asm\" }\n"
                + "!0 = !{!\"branch_weights\", i32 2000, i32 1}\n";
    }
}
