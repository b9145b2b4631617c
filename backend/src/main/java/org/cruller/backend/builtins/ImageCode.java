package org.cruller.backend.builtins;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.ImageField;
import org.cruller.backend.ir.ImageKind;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.passes.FoldConstants;
import org.cruller.backend.passes.Inliner;
import org.cruller.backend.passes.NarrowIndices;
import org.cruller.backend.passes.Rewriter;
import org.cruller.backend.passes.Scalarize;
import org.cruller.backend.passes.Simplify;

/**
 * Fits a kernel to the images and samplers of a launch. The library's code suits every format and is many times as long
 * as what one needs, so it is cut down first, once for all reads or writes that are alike. Thread-safe.
 */
public final class ImageCode {
    private static final int MOST_KEPT = 256;

    private final CompiledLibrary library = new CompiledLibrary();
    private final Map<List<Object>, Function> kept = new HashMap<>();

    /**
     * Leaves no read or write of an image.
     *
     * @param settings in parameter order, each sampler's bits and each image's {@link ImageField#SETTINGS}
     */
    public void specialise(Function kernel, List<Integer> settings) {
        Map<Value, Value> samplers = new HashMap<>();
        Map<Value, List<Integer>> formats = new HashMap<>();
        int next = 0;
        for (Parameter parameter : kernel.parameters()) {
            KernelParameter.Kind kind =
                    kernel.kernel().parameters().get(parameter.index()).kind();
            if (kind == KernelParameter.Kind.SAMPLER) {
                samplers.put(parameter, Constant.i32(settings.get(next++)));
            } else if (kind == KernelParameter.Kind.IMAGE) {
                formats.put(parameter, List.copyOf(settings.subList(next, next + ImageField.SETTINGS.size())));
                next += ImageField.SETTINGS.size();
            }
        }
        kernel.replaceUses(samplers);
        fixFormats(kernel, formats);
        FoldConstants.run(kernel);

        Map<Instruction, Function> callees = new HashMap<>();
        Rewriter.rewrite(kernel, (access, builder) -> {
            if (!(access.detail() instanceof ImageKind)) {
                return null;
            }
            Function code = codeFor(access, requireNonNull(formats.get(access.operand(0))));
            Instruction call = builder.emit(Op.CALL, access.type(), new Detail.Name(code.name()), access.operands());
            callees.put(call, code);
            return call;
        });
        Inliner.run(kernel, callees::get);
        Scalarize.run(kernel);
    }

    /** A function, not to be changed, that takes the access's operands. */
    private synchronized Function codeFor(Instruction access, List<Integer> format) {
        Object sampler = access.op() == Op.READ_IMAGE && access.operand(1) instanceof Constant known ? known : "any";
        List<Object> key =
                List.of(access.op(), access.detail(), access.operand(2).type(), sampler, format);
        Function code = kept.get(key);
        if (code == null) {
            code = callOfLibrary(access);
            new Linker(code, library).run();
            fixFormats(code, Map.of(code.parameters().getFirst(), format));
            Scalarize.run(code);
            NarrowIndices.run(code);
            Simplify.run(code);
            if (kept.size() == MOST_KEPT) {
                kept.clear();
            }
            kept.put(key, code);
        }
        return code;
    }

    private Function callOfLibrary(Instruction access) {
        List<Type> types = new ArrayList<>();
        for (Value operand : access.operands()) {
            types.add(operand.type());
        }
        Function function = new Function("image", access.type(), types);
        Map<Instruction, Function> callees = new HashMap<>();
        Code code = new Code(function.addBlock(), SourceLine.UNKNOWN, callees);
        List<Parameter> given = function.parameters();
        ImageKind kind = (ImageKind) access.detail();
        List<Value> arguments = new ArrayList<>(
                List.of(given.getFirst(), Constant.i32(kind.dimensions()), Constant.i32(kind.isLayered() ? 1 : 0)));
        if (access.op() == Op.WRITE_IMAGE) {
            arguments.addAll(
                    List.of(position(code, given.subList(1, 4)), code.build(List.copyOf(given.subList(4, 8)))));
            code.call(library.get("image", "write_image"), arguments);
            code.builder().emit(Op.RETURN, Type.VOID);
        } else {
            Value sampler = access.operand(1) instanceof Constant known ? known : given.get(1);
            arguments.addAll(List.of(sampler, position(code, given.subList(2, 5))));
            Value colour = code.call(
                    library.get("image", reader(kind, sampler, given.get(2).type())), arguments);
            code.builder().emit(Op.RETURN, Type.VOID, colour);
        }
        Inliner.run(function, callees::get);
        return function;
    }

    private static String reader(ImageKind kind, Value sampler, Type coordinate) {
        if (coordinate instanceof Type.Int) {
            return "read_at";
        }
        boolean isNearest = sampler instanceof Constant known && (known.bits() & ImageFunctions.FILTER_LINEAR) == 0;
        return isNearest ? "sample_nearest" : "sample" + kind.dimensions() + "d";
    }

    private static Value position(Code code, List<Parameter> box) {
        return code.build(List.of(
                box.get(0), box.get(1), box.get(2), Constant.zero(box.get(0).type())));
    }

    private static void fixFormats(Function function, Map<Value, List<Integer>> formats) {
        Map<Value, Value> answers = new HashMap<>();
        for (Instruction question : function.instructions()) {
            if (question.detail() instanceof ImageField field && ImageField.SETTINGS.contains(field)) {
                List<Integer> format = formats.get(question.operand(0));
                if (format != null) {
                    answers.put(question, Constant.i32(format.get(ImageField.SETTINGS.indexOf(field))));
                }
            }
        }
        function.replaceInstructions(answers);
    }
}
