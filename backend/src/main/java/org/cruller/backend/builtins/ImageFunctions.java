package org.cruller.backend.builtins;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.ImageField;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Image reads, writes and queries. The library sees every kind of image as a box with coordinates x, y and z, where z
 * is also an array's layer, and every colour as four words whose meaning the channel type gives.
 */
final class ImageFunctions {
    private static final Type WORDS = new Type.Vector(Type.I32, 4);

    /** CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST: a read with no sampler finds the border colour outside the image. */
    private static final Constant NO_SAMPLER = Constant.i32(0x14);

    private static final int FILTER_LINEAR = 0x20;

    private final Code code;
    private final CompiledLibrary library;
    private final Value image;
    private final int dimensions;
    private final boolean layered;

    /** For a call whose first argument is an image. */
    ImageFunctions(Code code, CompiledLibrary library, Call call) {
        this.code = code;
        this.library = library;
        this.image = call.argument(0);
        String kind = call.declared(0).tag();
        this.dimensions = kind.contains("3d") ? 3 : kind.contains("2d") ? 2 : 1;
        this.layered = kind.contains("array");
    }

    @Nullable
    Value expand(Call call) {
        if (call.declared(0).tag().contains("msaa")) {
            return null;
        }
        return switch (call.name()) {
            case "read_imagef", "read_imageh", "read_imagei", "read_imageui" -> read(call);
            case "write_imagef", "write_imageh", "write_imagei", "write_imageui" ->
                call("write_image", box(call.argument(1)), code.bitcast(colour(code.promote(call.argument(2))), WORDS));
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

    private Value read(Call call) {
        Value sampler = call.count() > 2 ? call.argument(1) : NO_SAMPLER;
        Value position = box(call.argument(call.count() - 1));
        String function = "read_at";
        if (position.type().element() instanceof Type.Real) {
            // Integer colours are never filtered. Leaving out a filter that cannot run shortens the build.
            boolean mayFilter = call.result().element() instanceof Type.Real
                    && !(sampler instanceof Constant constant && (constant.bits() & FILTER_LINEAR) == 0);
            function = mayFilter ? "sample" + dimensions + "d" : "sample_nearest";
        }
        Value words = call(function, sampler, position);
        Value colour = call.result().length() == 1 ? code.element(words, 0) : words;
        return code.demote(code.bitcast(colour, Code.promoted(call.result())), call.result());
    }

    /** A depth stands where red does. */
    private Value colour(Value written) {
        return written.type().length() == 1 ? code.build(List.of(written, written, written, written)) : written;
    }

    private Value call(String function, Value first, Value second) {
        return code.call(
                library.get("image", function),
                List.of(image, Constant.i32(dimensions), Constant.i32(layered ? 1 : 0), first, second));
    }

    private Value box(Value coordinates) {
        Value zero = Constant.zero(coordinates.type().element());
        List<Value> box = new ArrayList<>(List.of(zero, zero, zero, zero));
        for (int d = 0; d < dimensions; d++) {
            box.set(d, code.element(coordinates, d));
        }
        if (layered) {
            box.set(2, code.element(coordinates, dimensions));
        }
        return code.build(box);
    }

    private Value field(ImageField field) {
        return field(code, field, image);
    }

    static Value field(Code code, ImageField field, Value image) {
        return code.builder().emit(Op.IMAGE_INFO, Type.I32, field, List.of(image));
    }
}
