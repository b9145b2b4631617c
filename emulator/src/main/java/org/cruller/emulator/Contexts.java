package org.cruller.emulator;

import static org.cruller.intel.drm.Errno.EINVAL;
import static org.cruller.intel.drm.Errno.ENOENT;

import java.lang.foreign.MemorySegment;
import org.cruller.intel.drm.Device;
import org.cruller.intel.gen9.GpuAddress;

/** The node's contexts. Number 0 is the one that every open node has. Not thread-safe. */
final class Contexts {
    /** The kernel owns the address space, and the GPU the state. */
    record Context(AddressSpace addresses, ContextState state) {
        Context() {
            this(new AddressSpace(), new ContextState());
        }
    }

    private final Context standard = new Context();
    private final Handles<Context> created = new Handles<>();

    Context get(int id) {
        Context context = id == 0 ? standard : created.get(id);
        if (context == null) {
            throw new Refusal(ENOENT);
        }
        return context;
    }

    void create(MemorySegment request) {
        Refusal.unless(Device.Context.PAD.get(request) == 0, EINVAL);
        Device.Context.CTX_ID.set(request, created.add(new Context()));
    }

    void destroy(MemorySegment request) {
        Refusal.unless(Device.Context.PAD.get(request) == 0, EINVAL);
        Context context = created.remove(Device.Context.CTX_ID.get(request));
        if (context == null) {
            throw new Refusal(ENOENT);
        }
        context.addresses().unbindAll();
    }

    void parameter(MemorySegment request) {
        get(Device.ContextParam.CTX_ID.get(request));
        Refusal.unless(Device.ContextParam.PARAM.get(request) == Device.ContextParam.GTT_SIZE, EINVAL);
        Device.ContextParam.SIZE.set(request, 0);
        Device.ContextParam.VALUE.set(request, GpuAddress.LIMIT);
    }

    void resetStats(MemorySegment stats) {
        Refusal.unless(Device.ResetStats.FLAGS.get(stats) == 0 && Device.ResetStats.PAD.get(stats) == 0, EINVAL);
        Device.ResetStats.BATCH_ACTIVE.set(
                stats, get(Device.ResetStats.CTX_ID.get(stats)).state().resets());
        Device.ResetStats.RESET_COUNT.set(stats, 0);
        Device.ResetStats.BATCH_PENDING.set(stats, 0);
    }
}
