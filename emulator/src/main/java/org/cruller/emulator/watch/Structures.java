package org.cruller.emulator.watch;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static org.cruller.intel.gen9.GpuAddress.hex;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.cruller.intel.drm.Device;
import org.cruller.intel.drm.Exec;
import org.cruller.intel.drm.Gem;
import org.cruller.intel.drm.Ioctl;
import org.cruller.intel.drm.U32;
import org.cruller.intel.drm.U64;
import org.jspecify.annotations.Nullable;

/** Reads an ioctl's structure into words, by the members that its layout declares. */
record Structures(Wording wording) {
    Map<String, String> members(Ioctl ioctl, MemorySegment argument) {
        Map<String, String> members = new LinkedHashMap<>();
        Class<?> layout = layoutOf(ioctl);
        for (Field field : layout == null ? new Field[0] : layout.getFields()) {
            String name = field.getName().toLowerCase(Locale.ROOT);
            switch (valueOf(field)) {
                case U32 member -> members.put(name, show(ioctl, name, Integer.toUnsignedLong(member.get(argument))));
                case U64 member -> members.put(name, show(ioctl, name, member.get(argument)));
                default -> {}
            }
        }
        return members;
    }

    /** What lies behind the structure's pointers, which a request that succeeded has proved to be valid. */
    Map<String, String> pointedTo(Ioctl ioctl, MemorySegment argument) {
        return switch (ioctl) {
            case GETPARAM -> {
                MemorySegment value = at(Device.GetParam.VALUE.get(argument), Integer.BYTES);
                yield Map.of("*value", Integer.toString(value.get(JAVA_INT_UNALIGNED, 0)));
            }
            case GEM_EXECBUFFER2 -> Map.of("objects", objects(argument));
            default -> Map.of();
        };
    }

    private String objects(MemorySegment execbuffer) {
        long bytes = (long) Exec.Buffer.BUFFER_COUNT.get(execbuffer) * Exec.Entry.BYTES;
        MemorySegment entries = at(Exec.Buffer.BUFFERS_PTR.get(execbuffer), bytes);
        StringJoiner objects = new StringJoiner(", ", "[", "]");
        for (long entry = 0; entry < bytes; entry += Exec.Entry.BYTES) {
            objects.add(Exec.Entry.HANDLE.get(entries, entry) + " at "
                    + wording.address(Exec.Entry.OFFSET.get(entries, entry)));
        }
        return objects.toString();
    }

    private String show(Ioctl ioctl, String member, long value) {
        boolean isPointer =
                member.matches(".*_ptr|name|data|extensions") || (member.equals("value") && ioctl == Ioctl.GETPARAM);
        if (isPointer) {
            return wording.address(value);
        }
        if (member.equals("val") || (member.equals("timeout_ns") && value > 0)) {
            return wording.time(value);
        }
        return member.matches("flags|offset") ? hex(value) : wording.number(value);
    }

    private static @Nullable Class<?> layoutOf(Ioctl ioctl) {
        return switch (ioctl) {
            case VERSION -> Device.Version.class;
            case GETPARAM -> Device.GetParam.class;
            case GEM_GET_APERTURE -> Device.GetAperture.class;
            case GEM_CONTEXT_CREATE, GEM_CONTEXT_DESTROY -> Device.Context.class;
            case REG_READ -> Device.RegRead.class;
            case GET_RESET_STATS -> Device.ResetStats.class;
            case GEM_CREATE -> Gem.Create.class;
            case GEM_USERPTR -> Gem.Userptr.class;
            case GEM_CONTEXT_GETPARAM -> Device.ContextParam.class;
            case GEM_PREAD, GEM_PWRITE -> Gem.Copy.class;
            case GEM_MMAP -> Gem.Mmap.class;
            case GEM_SW_FINISH -> Gem.SwFinish.class;
            case GEM_MADVISE -> Gem.Madvise.class;
            case GEM_CLOSE -> Gem.Close.class;
            case GEM_MMAP_OFFSET -> Gem.MmapOffset.class;
            case GEM_BUSY -> Gem.Busy.class;
            case GEM_WAIT -> Gem.Wait.class;
            case GEM_SET_DOMAIN -> Gem.SetDomain.class;
            case GEM_SET_TILING -> Gem.SetTiling.class;
            case GEM_GET_TILING -> Gem.GetTiling.class;
            case GEM_EXECBUFFER2 -> Exec.Buffer.class;
            default -> null;
        };
    }

    private static Object valueOf(Field constant) {
        try {
            return constant.get(null);
        } catch (IllegalAccessException e) {
            throw new LinkageError(constant.toString(), e);
        }
    }

    private static MemorySegment at(long address, long bytes) {
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }
}
