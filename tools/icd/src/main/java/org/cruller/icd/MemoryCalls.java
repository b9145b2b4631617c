package org.cruller.icd;

import static org.cruller.icd.Info.flag;
import static org.cruller.icd.Info.handle;
import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.words;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Memory;
import org.cruller.runtime.MemoryFlag;

/** The entry points that buffers and images share. */
final class MemoryCalls {
    private static final long MIGRATION_BITS = Cl.MIGRATE_MEM_OBJECT_HOST | Cl.MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;

    private MemoryCalls() {}

    /** Reads the property list of a new object. No property is supported, but the empty list is remembered. */
    static long[] properties(Call call) {
        return PropertyList.read(call.word(), ErrorCode.INVALID_PROPERTY);
    }

    static void getInfo(Call call) {
        Memory memory = call.memory();
        MemorySegment host = memory.hostMemory();
        int query = call.integer();
        call.giveInfo(
                switch (query) {
                    case Cl.MEM_TYPE -> integers(memory.type().value());
                    case Cl.MEM_FLAGS -> words(MemoryFlag.toBits(memory.flags()));
                    case Cl.MEM_SIZE -> words(memory.size());
                    case Cl.MEM_HOST_PTR -> words(host == null ? 0 : host.address());
                    case Cl.MEM_MAP_COUNT -> integers(memory.mapCount());
                    case Cl.MEM_REFERENCE_COUNT -> integers(memory.referenceCount());
                    case Cl.MEM_CONTEXT -> handle(memory.context());
                    case Cl.MEM_ASSOCIATED_MEMOBJECT -> handle(memory.parent());
                    case Cl.MEM_OFFSET -> words(origin(memory));
                    case Cl.MEM_USES_SVM_POINTER -> flag(memory instanceof Buffer buffer && buffer.isShared());
                    case Cl.MEM_PROPERTIES -> words(Handles.propertiesOf(memory));
                    default -> throw Info.unknown(query);
                });
    }

    static void setDestructorCallback(Call call) {
        Memory memory = call.memory();
        call.callback().callOnDestroy(memory);
    }

    static void unmap(Call call) {
        call.giveEvent(call.queue().enqueueUnmap(call.memory(), call.word(), call.waitList()));
    }

    static void checkMigrationFlags(long flags) {
        if ((flags & ~MIGRATION_BITS) != 0) {
            throw Call.invalidValue("Unknown migration flags 0x" + Long.toHexString(flags));
        }
    }

    /** A shared buffer has no handle, so to the host what lies in one is no part of another object. */
    private static long origin(Memory memory) {
        Memory parent = memory.parent();
        return parent == null || Handles.of(parent) == 0 ? 0 : memory.offset() - parent.offset();
    }

    static void migrate(Call call) {
        CommandQueue queue = call.queue();
        int count = call.integer();
        long handles = call.pointer("The list of memory objects");
        checkMigrationFlags(call.word());
        List<Memory> memories = call.findAll(handles, count, Memory.class, ErrorCode.INVALID_MEM_OBJECT);
        call.giveEvent(queue.enqueueMigrate(memories, call.waitList()));
    }
}
