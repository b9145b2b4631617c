package org.cruller.backend.frontend;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Type;

/** Reads LLVM's types. */
final class TypeReader {
    private final Map<String, Cursor> definitions = new HashMap<>();
    private final Map<String, LlvmType> named = new HashMap<>();

    void define(String name, Cursor definition) {
        definitions.put(name, definition);
    }

    /** Reads a type that must not be an aggregate. */
    Type simple(Cursor in) {
        if (read(in) instanceof LlvmType.Simple simple) {
            return simple.type();
        }
        throw in.unreadable();
    }

    LlvmType read(Cursor in) {
        if (in.take('%')) {
            return named(in);
        } else if (in.take('{')) {
            return struct(in, false);
        } else if (in.take('[')) {
            long length = in.number();
            in.take("x");
            LlvmType element = read(in);
            in.expect(']');
            return new LlvmType.Array(element, length);
        } else if (in.take('<')) {
            LlvmType type = in.take('{') ? struct(in, true) : vector(in);
            in.expect('>');
            return type;
        }
        return new LlvmType.Simple(scalar(in));
    }

    /** Skips the flags, calling convention and attributes that come before a type. */
    static void skipToType(Cursor in) {
        for (String word = in.peekWord(); !word.isEmpty() && !beginsType(word); word = in.peekWord()) {
            in.skipAttribute();
        }
    }

    /** Reads an {@code addrspace(n)}, if there is one. */
    static AddressSpace addressSpace(Cursor in) {
        if (!in.take("addrspace")) {
            return AddressSpace.PRIVATE;
        }
        in.expect('(');
        AddressSpace space =
                switch ((int) in.number()) {
                    case 0 -> AddressSpace.PRIVATE;
                    case 1 -> AddressSpace.GLOBAL;
                    case 2 -> AddressSpace.CONSTANT;
                    case 3 -> AddressSpace.LOCAL;
                    case 4 -> AddressSpace.GENERIC;
                    default -> throw in.unreadable();
                };
        in.expect(')');
        return space;
    }

    static boolean beginsType(String word) {
        return switch (word) {
            case "void", "half", "float", "double", "ptr", "target" -> true;
            default -> isInteger(word);
        };
    }

    private static boolean isInteger(String word) {
        return word.length() > 1 && word.charAt(0) == 'i' && word.charAt(1) >= '1' && word.charAt(1) <= '9';
    }

    private LlvmType named(Cursor in) {
        String name = in.name();
        LlvmType type = named.get(name);
        if (type == null) {
            Cursor definition = definitions.get(name);
            if (definition == null) {
                throw in.unreadable();
            }
            type = read(in.at(definition.position()));
            named.put(name, type);
        }
        return type;
    }

    private LlvmType struct(Cursor in, boolean packed) {
        List<LlvmType> fields = new ArrayList<>();
        while (!in.take('}')) {
            // A sampler that a block captures takes the room of a pointer.
            boolean opaque = in.peekWord().equals("target");
            LlvmType field = read(in);
            fields.add(opaque ? new LlvmType.Simple(Type.I64) : field);
            in.take(',');
        }
        return LlvmType.Struct.of(fields, packed);
    }

    private static LlvmType vector(Cursor in) {
        int length = (int) in.number();
        in.take("x");
        return new LlvmType.Simple(new Type.Vector(scalar(in), length));
    }

    private static Type scalar(Cursor in) {
        String word = in.word();
        return switch (word) {
            case "i1" -> Type.I1;
            case "i32" -> Type.I32;
            case "i64" -> Type.I64;
            case "half" -> Type.F16;
            case "float" -> Type.F32;
            case "double" -> Type.F64;
            case "void" -> Type.VOID;
            case "ptr" -> new Type.Pointer(addressSpace(in));
            case "target" -> opaque(in);
            default -> {
                if (!isInteger(word)) {
                    throw in.unreadable();
                }
                yield new Type.Int(Integer.parseInt(word.substring(1)));
            }
        };
    }

    private static Type opaque(Cursor in) {
        in.expect('(');
        String name = in.string();
        in.skipPast(")");
        return switch (name) {
            case "spirv.Image", "spirv.Pipe" -> new Type.Pointer(AddressSpace.GLOBAL);
            case "spirv.Sampler" -> Type.I32;
            case "spirv.Event", "spirv.DeviceEvent", "spirv.Queue", "spirv.ReserveId" -> Type.I64;
            default -> throw in.unreadable();
        };
    }
}
