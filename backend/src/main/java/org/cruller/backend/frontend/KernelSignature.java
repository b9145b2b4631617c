package org.cruller.backend.frontend;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.KernelParameter.Kind;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.ir.Type;

/** Reads how a kernel is launched from the metadata on its header, and lays out its arguments. */
final class KernelSignature {
    private final LlvmModule module;
    private final Cursor header;

    /** @param header just after the parameters */
    KernelSignature(LlvmModule module, Cursor header) {
        this.module = module;
        this.header = header;
    }

    /** All but what follows from the kernel's code: its memory and its printing. */
    KernelInfo read(String name, List<FunctionReader.Declared> declarations) {
        List<String> names = strings("kernel_arg_name");
        List<String> typeNames = strings("kernel_arg_type");
        List<String> baseTypes = strings("kernel_arg_base_type");
        List<String> spaces = strings("kernel_arg_addr_space");
        List<String> accesses = strings("kernel_arg_access_qual");
        List<String> qualifiers = strings("kernel_arg_type_qual");
        List<KernelParameter> parameters = new ArrayList<>();
        long[] sizes = new long[declarations.size()];
        for (int i = 0; i < sizes.length; i++) {
            boolean isImage = kind(baseTypes.get(i), spaces.get(i), accesses.get(i), qualifiers.get(i)) == Kind.IMAGE;
            sizes[i] = isImage ? 0 : declarations.get(i).type().size();
        }
        long[] offsets = layOut(declarations, sizes);
        long end = Payload.ARGUMENTS_OFFSET;
        int surfaces = 0;
        for (int i = 0; i < declarations.size(); i++) {

            Kind kind = kind(baseTypes.get(i), spaces.get(i), accesses.get(i), qualifiers.get(i));
            end = Math.max(end, offsets[i] + sizes[i]);
            boolean bound = kind == Kind.GLOBAL || kind == Kind.CONSTANT || kind == Kind.IMAGE;
            parameters.add(new KernelParameter(
                    names.isEmpty() ? "" : names.get(i),
                    typeNames.get(i),
                    kind,
                    accesses.get(i),
                    qualifiers.get(i),
                    saturate(offsets[i]),
                    saturate(sizes[i]),
                    bound ? surfaces++ : KernelInfo.NO_BTI));
        }
        List<String> required = strings("reqd_work_group_size");
        return KernelInfo.ofSignature(
                name,
                List.copyOf(parameters),
                saturate(end),
                required.isEmpty() ? null : size(required),
                attributes(),
                module.hasAttribute(header.numberAfter(" #", -1), "\"uniform-work-group-size\"=\"true\""));
    }

    /** The most aligned come first, so that no padding counts against the limit on the arguments' size. */
    private static long[] layOut(List<FunctionReader.Declared> declarations, long[] sizes) {
        long[] offsets = new long[sizes.length];
        long end = Payload.ARGUMENTS_OFFSET;
        for (long alignment = 1L << 32; alignment > 0; alignment /= 2) {
            for (int i = 0; i < sizes.length; i++) {
                if (declarations.get(i).alignment() == alignment) {
                    offsets[i] = Math.ceilDiv(end, alignment) * alignment;
                    end = offsets[i] + sizes[i];
                }
            }
        }
        return offsets;
    }

    private static int saturate(long bytes) {
        return Math.clamp(bytes, 0, Integer.MAX_VALUE);
    }

    private static Kind kind(String baseType, String space, String access, String qualifiers) {
        return switch (space) {
            case "1" -> access.equals("none") || qualifiers.contains("pipe") ? Kind.GLOBAL : Kind.IMAGE;
            case "2" -> Kind.CONSTANT;
            case "3" -> Kind.LOCAL;
            default ->
                baseType.equals("sampler_t") ? Kind.SAMPLER : baseType.equals("queue_t") ? Kind.QUEUE : Kind.VALUE;
        };
    }

    private static Size3 size(List<String> numbers) {
        return new Size3(
                Long.parseLong(numbers.get(0)), Long.parseLong(numbers.get(1)), Long.parseLong(numbers.get(2)));
    }

    private String attributes() {
        List<String> attributes = new ArrayList<>();
        for (String name : List.of("reqd_work_group_size", "work_group_size_hint", "intel_reqd_sub_group_size")) {
            List<String> arguments = strings(name);
            if (!arguments.isEmpty()) {
                attributes.add(name + "(" + String.join(",", arguments) + ")");
            }
        }
        int hint = node("vec_type_hint");
        if (hint >= 0) {
            Cursor tuple = module.metadata().tuple(hint);
            Type type = module.types().simple(tuple);
            attributes.add("vec_type_hint(" + spell(type, tuple.numberAfter(", i32 ", 0) != 0) + ")");
        }
        return String.join(" ", attributes);
    }

    private static String spell(Type type, boolean signed) {
        int bits = type.element().bits();
        String element = type.element() instanceof Type.Real
                ? (bits == 16 ? "half" : bits == 32 ? "float" : "double")
                : (signed ? "" : "u") + (bits == 8 ? "char" : bits == 16 ? "short" : bits == 32 ? "int" : "long");
        return type.length() == 1 ? element : element + type.length();
    }

    private int node(String name) {
        return header.numberAfter("!" + name + " !", -1);
    }

    private List<String> strings(String name) {
        int node = node(name);
        return node < 0 ? List.of() : module.metadata().strings(node);
    }
}
