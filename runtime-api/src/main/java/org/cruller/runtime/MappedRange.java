package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.List;

/** What the host sees of a mapped place, and what the commands that map and unmap it must do. */
record MappedRange(MemorySegment bytes, EnqueueData onMap, EnqueueData onUnmap) {
    static MappedRange of(Place.OnDevice place, MapAccess access) {
        Memory memory = place.memory();
        MemorySegment host = memory.hostMemory();
        EnqueueData nothing = new EnqueueData.Marker(List.of(memory));
        Place copy;
        if (memory instanceof Image image && image.layouts().isMappedByCopy()) {
            copy = image.mappedCopy(place.box());
        } else if (DistantMemory.holds(place)) {
            copy = new Place.OnHost(
                    host == null ? memory.context().device().views().stageOf(memory) : host, place.box());
        } else {
            return new MappedRange(slice(host == null ? place.bytes() : host, place.box()), nothing, nothing);
        }
        return new MappedRange(
                slice(copy.bytes(), copy.box()),
                new Transfer.Copy(place, copy),
                access == MapAccess.READ ? nothing : new Transfer.Copy(copy, place));
    }

    static MemorySegment slice(MemorySegment bytes, Box box) {
        return bytes.asSlice(box.start(), box.end() - box.start());
    }
}
