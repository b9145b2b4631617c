package org.cruller.backend.binary;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.IrException;

/** A built program: its kernel images in source order, which its binary holds under one checksum. */
public final class ProgramBinary implements CompiledProgram {
    private final String log;
    private final List<KernelInfo> kernels = new ArrayList<>();
    private final Map<String, byte[]> images = new LinkedHashMap<>();

    private ProgramBinary(String log) {
        this.log = log;
    }

    /** The program of these kernels, which meet the {@link KernelContract}. */
    public static ProgramBinary of(List<Function> kernels, String log) {
        ProgramBinary program = new ProgramBinary(log);
        for (Function kernel : kernels) {
            program.add(kernel.kernel(), KernelImage.write(kernel));
        }
        return program;
    }

    /** Opens and verifies what {@link #binary} gave. Bad bytes give an {@link IrException}, and nothing else. */
    public static ProgramBinary read(byte[] binary) {
        ProgramBinary program = new ProgramBinary("");
        Decoder in = Envelope.PROGRAM.open(MemorySegment.ofArray(binary));
        for (int i = in.count(); i > 0; i--) {
            byte[] image = in.bytes();
            program.add(KernelImage.read(MemorySegment.ofArray(image)).kernel(), image);
        }
        return program;
    }

    /** Opens what {@link #toCacheEntry} gave in this build of Cruller, without reading any kernel's code. */
    public static ProgramBinary fromCacheEntry(byte[] entry) {
        Decoder in = new Decoder(entry);
        ProgramBinary program = new ProgramBinary(in.string());
        for (int i = in.count(); i > 0; i--) {
            program.add(KernelInfoCodec.read(in), in.bytes());
        }
        return program;
    }

    /** The program with its log, for a store that has its own checksums and versions. */
    public byte[] toCacheEntry() {
        Encoder out = new Encoder();
        out.string(log);
        out.number(kernels.size());
        for (KernelInfo kernel : kernels) {
            KernelInfoCodec.write(out, kernel);
            out.bytes(kernelImage(kernel.name()));
        }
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
        out.number(images.size());
        for (byte[] image : images.values()) {
            out.bytes(image);
        }
        return Envelope.PROGRAM.seal(out.toBytes());
    }

    private void add(KernelInfo kernel, byte[] image) {
        if (images.put(kernel.name(), image) != null) {
            throw new IrException("The program has two kernels named '" + kernel.name() + "'");
        }
        kernels.add(kernel);
    }
}
