package org.cruller.backend.frontend;

import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Global;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/** Reads a module's global variables, each when it is first used. */
final class GlobalReader {
    private record Initialiser(Global global, LlvmType type, Cursor text) {}

    private final TypeReader types;
    private final Map<String, Cursor> definitions = new HashMap<>();
    private final Map<String, Global> globals = new HashMap<>();
    // Contents are read afterwards, since a chain of globals that point to each other can be of any length.
    private final Deque<Initialiser> unread = new ArrayDeque<>();

    GlobalReader(TypeReader types) {
        this.types = types;
    }

    void define(String name, Cursor definition) {
        definitions.put(name, definition);
    }

    Global get(String name) {
        Global global = globals.get(name);
        if (global == null) {
            global = declare(name);
            globals.put(name, global);
        }
        return global;
    }

    /** Gives the globals that {@link #get} has made their contents. */
    void initialiseNew() {
        while (!unread.isEmpty()) {
            Initialiser next = unread.pop();
            Contents contents = new Contents(next.text());
            contents.read(next.type(), 0);
            next.global().initialise(contents.bytes.toByteArray(), contents.relocations);
        }
    }

    private Global declare(String name) {
        Cursor definition = definitions.get(name);
        if (definition == null) {
            // A function, whose address only a block can take. Blocks are called by name, so nothing follows it.
            return new Global(name, AddressSpace.CONSTANT, 0, 1);
        }
        Cursor in = definition.at(definition.position());
        if (in.take("external")) {
            throw new IrException("variable '" + name + "' is declared but never defined");
        }
        AddressSpace space = TypeReader.addressSpace(in);
        while (!in.take("global") && !in.take("constant")) {
            in.skipAttribute();
            space = space == AddressSpace.PRIVATE ? TypeReader.addressSpace(in) : space;
        }
        LlvmType type = types.read(in);
        if (type.size() > KernelInfo.MAX_CONSTANT_BYTES) {
            throw new IrException("variable '" + name + "' takes " + type.size() + " bytes, and the limit is "
                    + KernelInfo.MAX_CONSTANT_BYTES);
        }
        Cursor end = in.at(in.position());
        end.skipStrings();
        int alignment = end.numberAfter(", align ", type.alignment());
        Global global = new Global(name, space, type.size(), alignment);
        unread.add(new Initialiser(global, type, in));
        return global;
    }

    /** The bytes of one initialiser. Parts come in the order of their offsets. */
    private final class Contents {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final List<Global.Relocation> relocations = new ArrayList<>();
        private final Cursor in;

        Contents(Cursor in) {
            this.in = in;
        }

        void read(LlvmType type, long offset) {
            if (OperandReader.takeZero(in)) {
                return;
            }
            if (type instanceof LlvmType.Simple simple) {
                Value value =
                        new OperandReader(in, types, GlobalReader.this, new Builder(new Block())).value(simple.type());
                for (int i = 0; i < simple.type().length(); i++) {
                    boolean listed = value instanceof Instruction vector && vector.op() == Op.BUILD;
                    Value element = listed ? ((Instruction) value).operand(i) : value;
                    write(element, offset + (long) i * simple.type().element().bytes());
                }
            } else if (in.take("c")) {
                padTo(offset);
                bytes.writeBytes(in.stringBytes());
            } else {
                boolean packed = in.take('<');
                char close = in.take('[') ? ']' : '}';
                in.take('{');
                for (long i = 0; !in.take(close); i++) {
                    read(types.read(in), offset + type.member(i).offset());
                    in.take(',');
                }
                if (packed) {
                    in.expect('>');
                }
            }
        }

        private void write(Value scalar, long offset) {
            long addend = 0;
            Value base = scalar;
            while (base instanceof Instruction step) {
                if ((step.op() == Op.OFFSET || step.op() == Op.ADD) && step.operand(1) instanceof Constant distance) {
                    addend += distance.bits();
                } else if (step.op() != Op.BITCAST) {
                    throw in.unreadable();
                }
                base = step.operand(0);
            }
            if (base instanceof Global target) {
                relocations.add(new Global.Relocation((int) offset, target, addend));
                return;
            }
            padTo(offset);
            long bits = ((Constant) base).bits() + addend;
            for (int i = 0; i < scalar.type().element().bytes(); i++, bits >>= Byte.SIZE) {
                bytes.write((int) bits);
            }
        }

        private void padTo(long offset) {
            bytes.writeBytes(new byte[(int) offset - bytes.size()]);
        }
    }
}
