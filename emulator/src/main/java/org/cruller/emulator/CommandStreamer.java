package org.cruller.emulator;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static org.cruller.intel.gen9.GpuAddress.hex;

import java.lang.invoke.VarHandle;
import org.cruller.intel.gen9.Command;
import org.cruller.intel.gen9.Fields.BatchBufferStart;
import org.cruller.intel.gen9.Fields.DescriptorLoad;
import org.cruller.intel.gen9.Fields.LoadRegisterImm;
import org.cruller.intel.gen9.Fields.LoadRegisterReg;
import org.cruller.intel.gen9.Fields.PipeControl;
import org.cruller.intel.gen9.Fields.PipelineSelect;
import org.cruller.intel.gen9.Fields.StoreDataImm;
import org.cruller.intel.gen9.Fields.StoreRegisterMem;
import org.cruller.intel.gen9.InterfaceDescriptor;
import org.cruller.intel.gen9.Qword;
import org.cruller.intel.gen9.Registers;

/** Carries out a batch's commands. Each ends before the next begins, so flushes and stalls have nothing to do. */
final class CommandStreamer {
    /** Stands in for the kernel's hang check. */
    private static final int MAX_COMMANDS = 1 << 22;

    private static final long NO_CALLER = -1;
    private static final String STORE = "a store";

    private final BatchReader reader = new BatchReader();
    private final ThreadSpawner spawner;
    private final GpuClock clock;
    private final DeviceListener listener;
    private final Supervisor supervisor;
    private long returnAddress;

    CommandStreamer(ThreadSpawner spawner, GpuClock clock, DeviceListener listener, Supervisor supervisor) {
        this.supervisor = supervisor;
        this.spawner = spawner;
        this.clock = clock;
        this.listener = listener;
    }

    /** Runs a batch to its end or its first error, which resets the context. */
    void run(Request request, int seat) {
        reader.jump(request.batchAddress);
        returnAddress = NO_CALLER;
        try {
            request.applyPatches();
            if (supervisor != Supervisor.NONE) {
                supervisor.batchStarting(new SubmittedBatch(request));
            }
            request.state().clock.timePasses();
            for (int commands = 0; execute(reader.next(request), request, seat); commands++) {
                if (commands == MAX_COMMANDS) {
                    throw new BatchException("the batch has not ended after " + MAX_COMMANDS + " commands");
                }
            }
            supervisor.batchEnded(null);
        } catch (Throwable thrown) {
            request.state().reset();
            String reason = BatchException.describe(thrown) + " (command at " + hex(reader.address()) + ")";
            report(reason);
            supervisor.batchEnded(reason);
        }
    }

    /** A listener that throws must not stop the thread, which has other batches to run. */
    private void report(String reason) {
        try {
            listener.batchFailed(reason);
        } catch (Throwable thrown) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), thrown);
        }
    }

    /** Returns whether the batch goes on. */
    private boolean execute(Command command, Request request, int seat) {
        int[] dwords = reader.dwords;
        int at = reader.at();
        ContextState state = request.state();
        switch (command) {
            case MI_NOOP, MEDIA_STATE_FLUSH -> {}
            case MI_BATCH_BUFFER_END -> {
                return returnToCaller();
            }
            case MI_BATCH_BUFFER_START -> startBatch(dwords, at);
            case MI_STORE_DATA_IMM -> storeData(request, dwords, at);
            case MI_LOAD_REGISTER_IMM -> loadRegisters(state, dwords, at);
            case MI_STORE_REGISTER_MEM ->
                store(
                        request,
                        StoreRegisterMem.ADDRESS.get(dwords, at),
                        register(state, StoreRegisterMem.REGISTER.get(dwords, at)));
            case MI_LOAD_REGISTER_MEM, MI_LOAD_REGISTER_REG -> copyToRegister(command, request, dwords, at);
            case MI_MATH -> StreamerAlu.run(state, dwords, at + 1, at + reader.length());
            case STATE_BASE_ADDRESS -> state.setHeaps(dwords, at);
            case PIPELINE_SELECT -> {
                if (PipelineSelect.SELECTION_MASK.get(dwords, at) != 0) {
                    state.isGpgpuSelected = PipelineSelect.SELECTION.get(dwords, at) == PipelineSelect.GPGPU;
                }
            }
            case MEDIA_VFE_STATE -> state.setVfeState(dwords, at);
            case MEDIA_INTERFACE_DESCRIPTOR_LOAD -> {
                state.descriptorsOffset = DescriptorLoad.OFFSET.getUnsigned(dwords, at);
                state.descriptorCount = DescriptorLoad.BYTES.get(dwords, at) / InterfaceDescriptor.BYTES;
            }
            case GPGPU_WALKER -> spawner.walk(request, dwords, at, seat);
            case PIPE_CONTROL -> pipeControl(request, dwords, at);
        }
        if (command != Command.PIPE_CONTROL && command != Command.MI_STORE_REGISTER_MEM) {
            state.clock.timePasses();
        }
        return true;
    }

    private void startBatch(int[] dwords, int at) {
        if (BatchBufferStart.SECOND_LEVEL.get(dwords, at) != 0 && returnAddress == NO_CALLER) {
            returnAddress = reader.address() + (long) reader.length() * Integer.BYTES;
        }
        reader.jump(BatchBufferStart.ADDRESS.get(dwords, at));
    }

    private boolean returnToCaller() {
        if (returnAddress == NO_CALLER) {
            return false;
        }
        reader.jump(returnAddress);
        returnAddress = NO_CALLER;
        return true;
    }

    private void storeData(Request request, int[] dwords, int at) {
        long address = StoreDataImm.ADDRESS.get(dwords, at);
        if (reader.length() == Command.MI_STORE_DATA_IMM.dwords()) {
            store(request, address, dwords[at + StoreDataImm.DATA_DWORD]);
        } else {
            storeQword(request, address, Qword.get(dwords, at + StoreDataImm.DATA_DWORD));
        }
    }

    private void loadRegisters(ContextState state, int[] dwords, int at) {
        if ((reader.length() - 1) % LoadRegisterImm.PAIR_DWORDS != 0) {
            throw new BatchException("MI_LOAD_REGISTER_IMM names a register and gives it no value");
        }
        for (int pair = at; pair < at + reader.length() - 1; pair += LoadRegisterImm.PAIR_DWORDS) {
            state.setRegister(LoadRegisterImm.REGISTER.get(dwords, pair), LoadRegisterImm.VALUE.get(dwords, pair));
        }
    }

    private void copyToRegister(Command command, Request request, int[] dwords, int at) {
        ContextState state = request.state();
        if (command == Command.MI_LOAD_REGISTER_REG) {
            int value = register(state, LoadRegisterReg.SOURCE.get(dwords, at));
            state.setRegister(LoadRegisterReg.DESTINATION.get(dwords, at), value);
        } else {
            long host = request.translate(StoreRegisterMem.ADDRESS.get(dwords, at), Integer.BYTES, "a load");
            state.setRegister(StoreRegisterMem.REGISTER.get(dwords, at), Host.MEMORY.get(JAVA_INT_UNALIGNED, host));
        }
    }

    private int register(ContextState state, int offset) {
        return switch (offset) {
            case Registers.TIMESTAMP -> (int) state.clock.globalTicks(clock);
            case Registers.CONTEXT_TIMESTAMP -> state.clock.read(clock);
            case Registers.TIMESTAMP + Integer.BYTES -> (int) (state.clock.globalTicks(clock) >>> Integer.SIZE);
            default -> state.register(offset);
        };
    }

    private void pipeControl(Request request, int[] dwords, int at) {
        long address = PipeControl.ADDRESS.get(dwords, at);
        switch (PipeControl.POST_SYNC.get(dwords, at)) {
            case PipeControl.NO_WRITE -> {}
            case PipeControl.WRITE_TIMESTAMP ->
                storeQword(request, address, request.state().clock.globalTicks(clock));
            case PipeControl.WRITE_DATA -> {
                if (reader.length() < Command.PIPE_CONTROL.dwords()) {
                    store(request, address, dwords[at + PipeControl.DATA_DWORD]);
                } else {
                    storeQword(request, address, Qword.get(dwords, at + PipeControl.DATA_DWORD));
                }
            }
            default -> throw new BatchException("PIPE_CONTROL asks for a depth count, which compute batches lack");
        }
    }

    /** The fences here let a thread that sees a store rely on all that the batch did before it. */
    private static void store(Request request, long address, int value) {
        VarHandle.releaseFence();
        Host.MEMORY.set(JAVA_INT_UNALIGNED, request.translate(address, Integer.BYTES, STORE), value);
    }

    private static void storeQword(Request request, long address, long value) {
        VarHandle.releaseFence();
        Host.MEMORY.set(JAVA_LONG_UNALIGNED, request.translate(address, Long.BYTES, STORE), value);
    }
}
