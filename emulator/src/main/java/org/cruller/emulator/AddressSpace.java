package org.cruller.emulator;

import static org.cruller.intel.drm.Drm.PAGE_BYTES;
import static org.cruller.intel.drm.Errno.ENOSPC;

import org.cruller.intel.gen9.AddressMap;
import org.cruller.intel.gen9.GpuAddress;
import org.jspecify.annotations.Nullable;

/**
 * Where a context has its objects. A request keeps its own copy of the addresses, so an object can be moved or evicted
 * without waiting for the GPU. Not thread-safe.
 */
final class AddressSpace {
    /** An object at an address. */
    static final class Binding {
        final AddressSpace space;
        final GemObject object;
        final long address;

        /** The number of the last submission that needs it to stay. */
        long reservedBy;

        Binding(AddressSpace space, GemObject object, long address) {
            this.space = space;
            this.object = object;
            this.address = address;
        }
    }

    private final AddressMap<Binding> map = new AddressMap<>();

    static void unbindEverywhere(GemObject object) {
        while (!object.bindings.isEmpty()) {
            unbind(object.bindings.getLast());
        }
    }

    /** Puts an object at an address, and evicts what the submission has not reserved. */
    void pin(GemObject object, long address, long submission) {
        Binding binding = find(object);
        if (binding == null || binding.address != address) {
            if (binding != null) {
                unbind(binding);
            }
            for (Binding other; (other = map.ownerIn(address, object.size)) != null; ) {
                Refusal.unless(other.reservedBy != submission, ENOSPC);
                unbind(other);
            }
            binding = bind(object, address);
        }
        binding.reservedBy = submission;
    }

    /** Gives an object an address below {@code limit}: the one that it has, if that will do. */
    long place(GemObject object, long alignment, long limit) {
        Binding binding = find(object);
        if (binding != null) {
            if (binding.address % alignment == 0 && binding.address + object.size <= limit) {
                return binding.address;
            }
            unbind(binding);
        }
        long address = map.findFree(object.size, alignment, PAGE_BYTES, limit);
        Refusal.unless(address != AddressMap.NO_ROOM, ENOSPC);
        return bind(object, address).address;
    }

    @Nullable
    Binding find(GemObject object) {
        for (int i = 0; i < object.bindings.size(); i++) {
            if (object.bindings.get(i).space == this) {
                return object.bindings.get(i);
            }
        }
        return null;
    }

    void unbindAll() {
        for (Binding binding; (binding = map.ownerIn(0, GpuAddress.LIMIT)) != null; ) {
            unbind(binding);
        }
    }

    private Binding bind(GemObject object, long address) {
        object.checkPages();
        Binding binding = new Binding(this, object, address);
        map.put(address, object.size, binding);
        object.bindings.add(binding);
        return binding;
    }

    private static void unbind(Binding binding) {
        binding.space.map.remove(binding.address);
        binding.object.bindings.remove(binding);
    }
}
