package org.cruller.backend.exec;

import org.cruller.backend.abi.KernelInfo;

/** A kernel that can be made into machine code. Thread-safe. */
public interface LoadedKernel {
    KernelInfo info();

    /** Whether the kernel uses pointers that it did not get as arguments, and so needs the resident list. */
    boolean needsResidentList();

    /**
     * The machine code that suits a filled dispatch, generated on first use.
     *
     * @throws KernelException if the dispatch is beyond the device's limits or no code can be generated
     */
    NativeKernel specialise(Dispatch dispatch);
}
