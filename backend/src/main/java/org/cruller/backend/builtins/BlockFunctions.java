package org.cruller.backend.builtins;

import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Intel's block reads and writes. The work-items of a sub-group take neighbouring words; each next element of a short
 * vector lies one sub-group further on in a buffer, or one row down in an image.
 */
final class BlockFunctions {
    private final Code code;
    private final CompiledLibrary library;
    private final SubGroupFunctions subGroup;
    private final Call call;

    BlockFunctions(Code code, CompiledLibrary library, SubGroupFunctions subGroup, Call call) {
        this.code = code;
        this.library = library;
        this.subGroup = subGroup;
        this.call = call;
    }

    @Nullable
    Value expand() {
        if (call.name().startsWith("intel_sub_group_block_read")) {
            return read(call.result());
        }
        return call.name().startsWith("intel_sub_group_block_write") ? write(call.argument(call.count() - 1)) : null;
    }

    private Value read(Type type) {
        Type word = word(type);
        List<Value> elements = new ArrayList<>();
        for (int i = 0; i < type.length(); i++) {
            elements.add(
                    isImage()
                            ? code.resize(onImage("read_block", word, i, List.of()), word, false)
                            : code.load(word, inBuffer(word, i)));
        }
        return code.build(elements);
    }

    private Value write(Value data) {
        Type word = word(data.type());
        for (int i = 0; i < data.type().length(); i++) {
            if (isImage()) {
                onImage("write_block", word, i, List.of(code.resize(code.element(data, i), I32, false)));
            } else {
                code.store(inBuffer(word, i), code.element(data, i));
            }
        }
        return Code.NOTHING;
    }

    private Type word(Type data) {
        if (!(call.argument(0).type() instanceof Type.Pointer) || !(data.element() instanceof Type.Int)) {
            throw new Call.NoSuchOverload();
        }
        return data.element();
    }

    private boolean isImage() {
        return call.declared(0).tag().startsWith("ocl_image2d");
    }

    private Value inBuffer(Type word, int element) {
        Value index = code.apply(Op.ADD, code.resize(subGroup.lane(), I64, false), (long) element * subGroup.size());
        return code.offset(call.argument(0), code.apply(Op.MUL, index, word.bytes()));
    }

    private Value onImage(String function, Type word, int element, List<Value> data) {
        Value start = code.element(call.argument(1), 0);
        Value row = code.apply(Op.ADD, code.element(call.argument(1), 1), element);
        List<Value> arguments =
                new ArrayList<>(List.of(call.argument(0), start, row, subGroup.lane(), Constant.i32(word.bytes())));
        arguments.addAll(data);
        return code.call(library.get("block", function), arguments);
    }
}
