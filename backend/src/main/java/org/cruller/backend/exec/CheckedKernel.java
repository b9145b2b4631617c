package org.cruller.backend.exec;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.check.Checker;
import org.cruller.backend.check.Instrumentation;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.vectorize.Specialisation;
import org.cruller.backend.vectorize.VectorKernel;

/** A kernel image, and the instrumented machine code made of it so far. */
final class CheckedKernel implements LoadedKernel {
    private final CodeGenerator generator;
    private final Checker checker;
    private final MemorySegment image;
    private final HostKernel plain;
    private final Map<Specialisation, Checker.Code> made = new ConcurrentHashMap<>();

    private CheckedKernel(HostKernel plain, CodeGenerator generator, Checker checker, MemorySegment image) {
        this.generator = generator;
        this.checker = checker;
        this.image = image;
        this.plain = plain;
    }

    /** @param plain keeps groups apart, since an observer follows one at a time */
    static LoadedKernel of(HostKernel plain, CodeGenerator generator, Checker checker, MemorySegment image) {
        return new CheckedKernel(plain, generator, checker, image);
    }

    @Override
    public KernelInfo info() {
        return plain.info();
    }

    @Override
    public boolean needsResidentList() {
        return plain.needsResidentList();
    }

    @Override
    public NativeKernel specialise(Dispatch dispatch) {
        return checker.prepare(made.computeIfAbsent(plain.factsOf(dispatch), this::generate), dispatch);
    }

    private Checker.Code generate(Specialisation facts) {
        Instrumentation checks = new Instrumentation();
        try {
            VectorKernel kernel = generator.vectorize(image, facts, checks);
            NativeKernel code = new MachineCode(generator.sharedObject(kernel), info(), facts);
            return new Checker.Code(kernel, checks, code);
        } catch (IOException | IrException | IllegalArgumentException e) {
            throw KernelException.noMachineCode(info(), e);
        }
    }
}
