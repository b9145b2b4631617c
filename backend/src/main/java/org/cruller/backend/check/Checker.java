package org.cruller.backend.check;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.KernelException;
import org.cruller.backend.exec.NativeKernel;
import org.cruller.backend.vectorize.VectorKernel;
import org.jspecify.annotations.Nullable;

/** Runs one device's instrumented kernels, and leads what they announce to the observer of the thread that runs them. */
public final class Checker {
    /** One specialisation of a kernel. */
    public record Code(VectorKernel kernel, Instrumentation checks, NativeKernel machine) {}

    /** An observer at work. An exception must not leave an upcall, so it is kept until the kernel returns. */
    private static final class Hearing {
        private final Observer observer;
        private @Nullable Throwable failure;

        Hearing(Observer observer) {
            this.observer = observer;
        }
    }

    @SuppressWarnings("ThreadLocalUsage") // Each entry is removed when its groups have run.
    private final ThreadLocal<Hearing> hearings = new ThreadLocal<>();

    private final PagePool pages = new PagePool();
    private final MemorySegment entry;

    public Checker() {
        FunctionDescriptor shape = FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG);
        try {
            MethodHandle hear = MethodHandles.lookup()
                    .findStatic(Checker.class, "hear", shape.toMethodType().insertParameterTypes(0, ThreadLocal.class));
            entry = Linker.nativeLinker().upcallStub(hear.bindTo(hearings), shape, Arena.ofAuto());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    /** The code for the one launch that the dispatch is filled for. */
    public NativeKernel prepare(Code code, Dispatch dispatch) {
        return new CheckedLaunch(this, code, dispatch);
    }

    long entry() {
        return entry.address();
    }

    PagePool pages() {
        return pages;
    }

    void observe(Observer observer, Runnable groups) {
        Hearing hearing = new Hearing(observer);
        hearings.set(hearing);
        try {
            groups.run();
        } finally {
            hearings.remove();
        }
        if (hearing.failure != null) {
            throw new KernelException("The checks failed: " + hearing.failure, hearing.failure);
        }
    }

    @SuppressWarnings("UnusedMethod") // The upcall's target.
    private static void hear(ThreadLocal<Hearing> hearings, long workspace, long site, long lanes) {
        Hearing hearing = hearings.get();
        try {
            if (hearing.failure == null) {
                hearing.observer.hear(workspace, (int) site, lanes);
            }
        } catch (Throwable thrown) {
            hearing.failure = thrown;
        }
    }
}
