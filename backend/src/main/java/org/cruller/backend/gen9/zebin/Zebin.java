package org.cruller.backend.gen9.zebin;

import static org.cruller.backend.gen9.isa.Bank.GENERAL_REGISTERS;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.SamplerBits;
import org.cruller.backend.gen9.zebin.ZebinKernel.Input;
import org.cruller.backend.gen9.zebin.ZebinKernel.Kind;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/**
 * The output of Intel's compiler: an ELF file with each kernel's code, and YAML that says what to give it. What cannot
 * be read or provided is an {@link IllegalArgumentException}.
 */
public final class Zebin {
    private static final Map<String, Integer> ADDRESSING = Map.of(
            "clamp_edge",
            SamplerBits.ADDRESS_CLAMP_TO_EDGE,
            "clamp_border",
            SamplerBits.ADDRESS_CLAMP,
            "repeat",
            SamplerBits.ADDRESS_REPEAT,
            "mirror",
            SamplerBits.ADDRESS_MIRRORED_REPEAT);
    private static final int MAX_CHANNELS = 32;
    private static final int MAX_INPUT_BYTES = GENERAL_REGISTERS * REGISTER_BYTES;
    private static final int MAX_THREAD_BYTES = 1 << 30;
    private static final int MAX_INDEX = KernelInfo.MAX_SURFACES - 1;

    /** A mapping of the YAML. What it leaves out is empty, 0 or false. */
    private record Node(Map<?, ?> members) {
        static Node of(@Nullable Object value) {
            return new Node(value instanceof Map<?, ?> map ? map : Map.of());
        }

        Node child(String key) {
            return of(members.get(key));
        }

        List<Node> children(String key) {
            List<?> list = members.get(key) instanceof List<?> given ? given : List.of();
            return list.stream().map(Node::of).toList();
        }

        int number(String key, int most) {
            double value = members.get(key) instanceof Number number ? number.doubleValue() : 0;
            if (!(value >= 0 && value <= most)) {
                throw new IllegalArgumentException(
                        "it has a " + key + " of " + text(key) + ", and the limit is " + most);
            }
            return (int) value;
        }

        String text(String key) {
            return Objects.toString(members.get(key), "");
        }
    }

    private final Elf elf;
    private final List<Node> kernels;

    public Zebin(byte[] file) {
        elf = new Elf(file);
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setMaxAliasesForCollections(0);
        options.setAllowDuplicateKeys(false);
        // A kernel may have a name that YAML takes for something else, such as on or null.
        String yaml = elf.text(elf.section(".ze_info")).replaceAll("(?m)^(  - name: +)(\\w+)$", "$1'$2'");
        try {
            kernels = Node.of(new Yaml(new SafeConstructor(options)).load(yaml)).children("kernels");
        } catch (RuntimeException e) {
            // The parser's own exception is only one of those that its conversions throw.
            throw new IllegalArgumentException("its .ze_info is malformed", e);
        }
    }

    public ZebinKernel kernel(String name) {
        Node kernel = kernels.stream()
                .filter(node -> node.text("name").equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("it has no kernel " + name));
        Node environment = kernel.child("execution_env");
        int channels = environment.number("simd_size", MAX_CHANNELS);
        if (channels < 8 || Integer.bitCount(channels) != 1) {
            throw new IllegalArgumentException("it has a simd_size of " + channels);
        }
        int idBytes = 0;
        for (Node ids : kernel.children("per_thread_payload_arguments")) {
            idBytes += ids.number("size", MAX_INPUT_BYTES - idBytes);
        }
        int scratchBytes = 0;
        long privateBytes = 0;
        for (Node buffer : kernel.children("per_thread_memory_buffers")) {
            long bytes = (long) buffer.number("size", MAX_THREAD_BYTES)
                    * (buffer.text("is_simt_thread").equals("true") ? channels : 1);
            if (buffer.text("type").equals("scratch")) {
                scratchBytes = (int) Math.min(scratchBytes + bytes, MAX_THREAD_BYTES);
            } else {
                privateBytes += bytes;
            }
        }
        List<Relocation> relocations = new ArrayList<>(elf.relocations(".text." + name));
        relocations.addAll(elf.relocations(".data.const"));
        return new ZebinKernel(
                elf.section(".text." + name).offset(),
                channels,
                Math.ceilDiv(idBytes, REGISTER_BYTES),
                environment.number("slm_size", KernelInfo.MAX_LOCAL_BYTES),
                scratchBytes,
                privateBytes,
                inputs(kernel),
                relocations);
    }

    private static List<Input> inputs(Node kernel) {
        List<Input> inputs = new ArrayList<>();
        for (Node given : kernel.children("payload_arguments")) {
            int place = given.number("offset", MAX_INPUT_BYTES);
            int bytes = given.number("size", MAX_INPUT_BYTES - place);
            int argument = given.number("arg_index", Integer.MAX_VALUE);
            if (given.text("addrspace").equals("sampler")) {
                inputs.add(new Input(Kind.SAMPLER, given.number("sampler_index", MAX_INDEX), 0, argument, 0));
            } else if (given.text("addrmode").equals("slm")) {
                inputs.add(new Input(
                        Kind.LOCAL_POINTER,
                        place,
                        bytes,
                        argument,
                        Math.max(1, given.number("slm_alignment", KernelInfo.MAX_LOCAL_BYTES))));
            } else if (bytes > 0) {
                inputs.add(new Input(
                        kind(given.text("arg_type")),
                        place,
                        bytes,
                        argument,
                        given.number("source_offset", KernelInfo.MAX_ARGUMENT_BYTES)));
            }
        }
        for (Node entry : kernel.children("binding_table_indices")) {
            inputs.add(new Input(
                    Kind.SURFACE,
                    entry.number("bti_value", MAX_INDEX),
                    0,
                    entry.number("arg_index", Integer.MAX_VALUE),
                    0));
        }
        for (Node sampler : kernel.children("inline_samplers")) {
            int bits = ADDRESSING.getOrDefault(sampler.text("addrmode"), SamplerBits.ADDRESS_NONE)
                    | (sampler.text("filtermode").equals("linear")
                            ? SamplerBits.FILTER_LINEAR
                            : SamplerBits.FILTER_NEAREST)
                    | (sampler.text("normalized").equals("true") ? SamplerBits.NORMALIZED_COORDINATES : 0);
            inputs.add(new Input(Kind.INLINE_SAMPLER, sampler.number("sampler_index", MAX_INDEX), 0, 0, bits));
        }
        return inputs;
    }

    private static Kind kind(String type) {
        for (Kind kind : Kind.values()) {
            if (kind.name().equalsIgnoreCase(type)) {
                return kind;
            }
        }
        throw new IllegalArgumentException("it needs a " + type + ", which the driver does not provide for Gen9 code");
    }
}
