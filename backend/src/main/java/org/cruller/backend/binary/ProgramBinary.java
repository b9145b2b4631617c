package org.cruller.backend.binary;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.ProgramVariables;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.IrException;

/** A built program: the images of its kernels and blocks, and its variables, which its binary holds under one checksum. */
public final class ProgramBinary implements CompiledProgram {
    private final String log;
    private final List<KernelInfo> kernels = new ArrayList<>();
    private final List<KernelInfo> blocks = new ArrayList<>();
    private final Map<String, byte[]> images = new HashMap<>();
    private ProgramVariables variables = ProgramVariables.NONE;

    private ProgramBinary(String log) {
        this.log = log;
    }

    public static ProgramBinary of(LinkedProgram linked, String log) {
        ProgramBinary program = new ProgramBinary(log);
        for (Function kernel : linked.kernels()) {
            program.add(program.kernels, kernel.kernel(), KernelImage.write(kernel));
        }
        for (Function block : linked.blocks()) {
            program.add(program.blocks, block.kernel(), KernelImage.write(block));
        }
        program.variables = linked.variables();
        return program;
    }

    /** Opens and verifies what {@link #binary} gave. Bad bytes give an {@link IrException}, and nothing else. */
    public static ProgramBinary read(byte[] binary) {
        ProgramBinary program = new ProgramBinary("");
        Decoder in = Envelope.PROGRAM.open(MemorySegment.ofArray(binary));
        for (List<KernelInfo> list : List.of(program.kernels, program.blocks)) {
            for (int i = in.count(); i > 0; i--) {
                byte[] image = in.bytes();
                program.add(list, KernelImage.read(MemorySegment.ofArray(image)).kernel(), image);
            }
        }
        program.variables = VariablesCodec.read(in);
        return program;
    }

    /** Opens what {@link #toCacheEntry} gave in this build of Cruller, without reading any kernel's code. */
    public static ProgramBinary fromCacheEntry(byte[] entry) {
        Decoder in = new Decoder(entry);
        ProgramBinary program = new ProgramBinary(in.string());
        for (List<KernelInfo> list : List.of(program.kernels, program.blocks)) {
            for (int i = in.count(); i > 0; i--) {
                program.add(list, KernelInfoCodec.read(in), in.bytes());
            }
        }
        program.variables = VariablesCodec.read(in);
        return program;
    }

    /** The program with its log, for a store that has its own checksums and versions. */
    public byte[] toCacheEntry() {
        Encoder out = new Encoder();
        out.string(log);
        for (List<KernelInfo> list : List.of(kernels, blocks)) {
            out.number(list.size());
            for (KernelInfo kernel : list) {
                KernelInfoCodec.write(out, kernel);
                out.bytes(kernelImage(kernel.name()));
            }
        }
        VariablesCodec.write(out, variables);
        return out.toBytes();
    }

    @Override
    public String log() {
        return log;
    }

    @Override
    public List<KernelInfo> kernels() {
        return Collections.unmodifiableList(kernels);
    }

    @Override
    public List<KernelInfo> blocks() {
        return Collections.unmodifiableList(blocks);
    }

    @Override
    public ProgramVariables variables() {
        return variables;
    }

    @Override
    public byte[] kernelImage(String name) {
        byte[] image = images.get(name);
        if (image == null) {
            throw new IllegalArgumentException("The program has no kernel '" + name + "'");
        }
        return image.clone();
    }

    @Override
    public byte[] binary() {
        Encoder out = new Encoder();
        for (List<KernelInfo> list : List.of(kernels, blocks)) {
            out.number(list.size());
            for (KernelInfo kernel : list) {
                out.bytes(kernelImage(kernel.name()));
            }
        }
        VariablesCodec.write(out, variables);
        return Envelope.PROGRAM.seal(out.toBytes());
    }

    private void add(List<KernelInfo> list, KernelInfo kernel, byte[] image) {
        if (images.put(kernel.name(), image) != null) {
            throw new IrException("The program has two kernels named '" + kernel.name() + "'");
        }
        list.add(kernel);
    }
}
