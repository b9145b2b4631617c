package org.cruller.backend.exec;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.vectorize.Specialisation;
import org.cruller.backend.vectorize.Vectorizer;
import org.cruller.backend.vectorize.WaitLoops;

/** A kernel image, and the machine code made of it so far. */
final class HostKernel implements LoadedKernel {
    private final CodeGenerator generator;
    private final MemorySegment image;
    private final boolean oneLane;
    private final KernelInfo info;
    private final boolean needsResidentList;
    private final Specialiser specialiser;
    private final long[] relevantBits;
    private final Map<Specialisation, NativeKernel> made = new ConcurrentHashMap<>();

    HostKernel(CodeGenerator generator, MemorySegment image, boolean oneLane, boolean keepsGroupsApart) {
        this.generator = generator;
        this.image = image;

        Function kernel = KernelImage.read(image);
        info = kernel.kernel();
        needsResidentList = Vectorizer.hasUntracedAccess(kernel);
        specialiser = new Specialiser(kernel, keepsGroupsApart);
        relevantBits = specialiser.relevantBits();
        this.oneLane = (oneLane || WaitLoops.areIn(kernel)) && specialiser.suitsOneLane();
    }

    @Override
    public KernelInfo info() {
        return info;
    }

    @Override
    public boolean needsResidentList() {
        return needsResidentList;
    }

    @Override
    public NativeKernel specialise(Dispatch dispatch) {
        NativeKernel code = dispatch.lastChoice().find(this, dispatch.payload(), relevantBits);
        if (code == null) {
            Specialisation facts = factsOf(dispatch);
            code = made.get(facts);
            code = code != null ? code : generate(facts);
            dispatch.lastChoice().remember(this, code);
        }
        return code;
    }

    Specialisation factsOf(Dispatch dispatch) {
        return oneLane ? specialiser.of(dispatch).inOneLane() : specialiser.of(dispatch);
    }

    private synchronized NativeKernel generate(Specialisation facts) {
        NativeKernel code = made.get(facts);
        if (code != null) {
            return code;
        }
        try {
            code = new MachineCode(generator.sharedObject(image, facts), info, facts);
        } catch (IOException | IrException | IllegalArgumentException e) {
            throw KernelException.noMachineCode(info, e);
        }
        made.put(facts, code);
        return code;
    }
}
