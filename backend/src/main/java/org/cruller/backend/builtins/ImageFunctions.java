package org.cruller.backend.builtins;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.ImageField;
import org.cruller.backend.ir.ImageKind;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** Image reads, writes and queries, as the operations that {@link ImageCode} expands at a launch. */
final class ImageFunctions {
    /** CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST: a read with no sampler finds the border colour outside the image. */
    private static final Constant NO_SAMPLER = Constant.i32(0x14);

    static final int FILTER_LINEAR = 0x20;

    /** How the library asks for an {@link ImageField}. */
    static final String FIELD_PREFIX = "__cruller_image_";

    private final Code code;
    private final Call call;
    private final Value image;
    private final ImageKind kind;

    /** For a call whose first argument is an image. */
    ImageFunctions(Code code, Call call) {
        this.code = code;
        this.call = call;
        image = call.argument(0);
        String type = call.declared(0).tag();
        if (type.contains("array")) {
            kind = type.contains("2d") ? ImageKind.PLANES : ImageKind.LINES;
        } else {
            kind = type.contains("3d") ? ImageKind.VOLUME : type.contains("2d") ? ImageKind.PLANE : ImageKind.LINE;
        }
    }

    @Nullable
    Value expand() {
        if (call.declared(0).tag().contains("msaa")) {
            return null;
        }
        return switch (call.name()) {
            case "read_imagef", "read_imageh", "read_imagei", "read_imageui" -> read();
            case "write_imagef", "write_imageh", "write_imagei", "write_imageui" -> write();
            case "get_image_width" -> field(ImageField.WIDTH);
            case "get_image_height" -> field(ImageField.HEIGHT);
            case "get_image_depth" -> field(ImageField.DEPTH);
            case "get_image_array_size" -> code.resize(field(ImageField.DEPTH), Type.I64, false);
            case "get_image_channel_order" -> field(ImageField.CHANNEL_ORDER);
            case "get_image_channel_data_type" -> field(ImageField.CHANNEL_TYPE);
            case "get_image_dim" -> {
                List<Value> sizes = List.of(
                        field(ImageField.WIDTH), field(ImageField.HEIGHT), field(ImageField.DEPTH), Constant.i32(0));
                yield code.build(sizes.subList(0, call.result().length()));
            }
            default -> null;
        };
    }

    private Value read() {
        Value sampler = call.count() > 2 ? call.argument(1) : NO_SAMPLER;
        Value coordinates = call.argument(call.count() - 1);
        if (call.count() > 3
                || !sampler.type().equals(Type.I32)
                || coordinates.type().element().bits() != Integer.SIZE) {
            throw new Call.NoSuchOverload();
        }
        // Integer colours are never filtered.
        if (call.result().element() instanceof Type.Int) {
            sampler = code.apply(Op.AND, sampler, ~FILTER_LINEAR);
        }
        List<Value> operands = new ArrayList<>(List.of(image, sampler));
        operands.addAll(box(coordinates));
        Value words = code.builder().emit(Op.READ_IMAGE, Type.COLOUR, kind, operands);
        Value colour = call.result().length() == 1 ? code.element(words, 0) : words;
        return code.demote(code.bitcast(colour, Code.promoted(call.result())), call.result());
    }

    private Value write() {
        Value coordinates = call.argument(1);
        Value colour = code.promote(call.argument(2));
        if (call.count() > 3
                || !coordinates.type().element().equals(Type.I32)
                || colour.type().element().bits() != Integer.SIZE) {
            throw new Call.NoSuchOverload();
        }
        List<Value> operands = new ArrayList<>(List.of(image));
        operands.addAll(box(coordinates));
        // A depth, which is a scalar, stands for every channel.
        for (int channel = 0; channel < Type.COLOUR.length(); channel++) {
            operands.add(code.bits(code.element(colour, channel)));
        }
        return code.builder().emit(Op.WRITE_IMAGE, Type.VOID, kind, operands);
    }

    private List<Value> box(Value coordinates) {
        List<Value> box = new ArrayList<>(
                Collections.nCopies(3, Constant.zero(coordinates.type().element())));
        for (int d = 0; d < kind.dimensions(); d++) {
            box.set(d, code.element(coordinates, d));
        }
        if (kind.isLayered()) {
            box.set(2, code.element(coordinates, kind.dimensions()));
        }
        return box;
    }

    private Value field(ImageField field) {
        return field(code, field, image);
    }

    static @Nullable Value expandField(Code code, Call call) {
        for (ImageField field : ImageField.values()) {
            if (call.name().equals(FIELD_PREFIX + field)) {
                return field(code, field, call.argument(0));
            }
        }
        return null;
    }

    private static Value field(Code code, ImageField field, Value image) {
        return code.builder().emit(Op.IMAGE_INFO, Type.I32, field, List.of(image));
    }
}
