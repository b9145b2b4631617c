package org.cruller.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.cruller.backend.abi.KernelInfo.NO_BTI;

import java.util.List;
import java.util.Map;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.ProgramCompiler;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.KernelParameter.Kind;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.binary.ProgramObject;

/**
 * Gives the same kernels for any source. {@code step} appends a decimal digit to the first int of its buffer, so the
 * value tells which launches ran, in what order and with what arguments.
 */
class FakeCompiler implements ProgramCompiler, CompiledProgram {
    static final List<KernelInfo> KERNELS = List.of(
            kernel(
                    "step",
                    0,
                    null,
                    NO_BTI,
                    new KernelParameter("data", "int*", Kind.GLOBAL, "none", "", 128, 8, 0),
                    new KernelParameter("digit", "int", Kind.VALUE, "none", "", 136, 4, NO_BTI)),
            kernel(
                    "mixed",
                    100,
                    null,
                    NO_BTI,
                    new KernelParameter("picture", "image2d_t", Kind.IMAGE, "read_only", "", 128, 0, 0),
                    new KernelParameter("sampler", "sampler_t", Kind.SAMPLER, "none", "", 128, 4, NO_BTI),
                    new KernelParameter("scale", "float", Kind.VALUE, "none", "", 132, 4, NO_BTI),
                    new KernelParameter("first", "int*", Kind.LOCAL, "none", "", 136, 8, NO_BTI),
                    new KernelParameter("second", "int*", Kind.LOCAL, "none", "", 144, 8, NO_BTI),
                    new KernelParameter("corner", "int2", Kind.VALUE, "none", "", 152, 8, NO_BTI)),
            kernel("fixed", 0, new Size3(8, 2, 1), NO_BTI),
            kernel("greet", 0, null, 0));

    private static KernelInfo kernel(
            String name, long localBytes, Size3 required, int printfBti, KernelParameter... parameters) {
        return KernelInfo.ofSignature(name, List.of(parameters), 160, required, "", true)
                .withMemory(localBytes, 0)
                .withPrintf(printfBti, List.of("hello\n"));
    }

    @Override
    public CompiledProgram build(String source, String options) throws BuildException {
        return this;
    }

    @Override
    public ProgramObject compile(String source, String options, Map<String, String> headers) {
        return new ProgramObject(false, new byte[1], "");
    }

    @Override
    public ProgramObject linkLibrary(List<ProgramObject> objects) {
        return new ProgramObject(true, new byte[1], "");
    }

    @Override
    public CompiledProgram link(List<ProgramObject> objects) {
        return this;
    }

    @Override
    public CompiledProgram load(byte[] binary) throws BuildException {
        return this;
    }

    @Override
    public String log() {
        return "warning: unused";
    }

    @Override
    public List<KernelInfo> kernels() {
        return KERNELS;
    }

    @Override
    public byte[] kernelImage(String name) {
        return name.getBytes(UTF_8);
    }

    @Override
    public byte[] binary() {
        return new byte[] {1, 2, 3};
    }
}
