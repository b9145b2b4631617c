package org.cruller.intel.dump;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.WorkItem;
import org.cruller.intel.gen9.BindingTable;
import org.cruller.intel.gen9.Fields.Walker;
import org.cruller.intel.gen9.GpuAddress;
import org.cruller.intel.gen9.InterfaceDescriptor;
import org.cruller.intel.gen9.SurfaceState;
import org.jspecify.annotations.Nullable;

/** Decodes the state that one walker points to. A piece that is broken does not hide the others. */
final class LaunchDecoder {
    /** Gen9 code does not say where it ends. */
    private static final int MAX_GEN9_CODE_BYTES = 1 << 20;

    private static final int BYTES_IN_A_LINE = 32;
    private static final List<WorkItem.Query> RANGE = List.of(
            WorkItem.Query.GLOBAL_OFFSET,
            WorkItem.Query.GLOBAL_SIZE,
            WorkItem.Query.GROUP_COUNT,
            WorkItem.Query.LOCAL_SIZE,
            WorkItem.Query.ENQUEUED_LOCAL_SIZE);

    private final GpuMemory memory;
    private final BatchSetting.Heaps heaps;
    private final Disassembler disassembler;
    private final List<Decoded> state = new ArrayList<>();
    /** Known once the code has proved to be one of Cruller's kernel images. */
    private @Nullable KernelInfo kernel;

    /** Where the Gen9 code lies that earlier walkers of the batch have named. */
    private final Set<Long> gen9Seen;

    LaunchDecoder(GpuMemory memory, BatchSetting.Heaps heaps, Disassembler disassembler, Set<Long> gen9Seen) {
        this.gen9Seen = gen9Seen;
        this.memory = memory;
        this.heaps = heaps;
        this.disassembler = disassembler;
    }

    static Decoded undecodable(long address, RuntimeException cause) {
        return new Decoded("UNDECODABLE", address, Map.of(), String.valueOf(cause.getMessage()), List.of());
    }

    List<Decoded> decode(int[] walker) {
        long index = Walker.DESCRIPTOR_INDEX.get(walker, 0);
        long address = GpuAddress.of(heaps.dynamic() + heaps.descriptorsOffset() + index * InterfaceDescriptor.BYTES);
        try {
            int[] descriptor = memory.dwords(address, InterfaceDescriptor.DWORDS);
            Map<String, Long> fields = Layouts.read(InterfaceDescriptor.class, descriptor);
            fields.put("local_bytes", InterfaceDescriptor.localBytes(descriptor));
            state.add(new Decoded("INTERFACE_DESCRIPTOR_DATA", address, fields, "", List.of()));
            long code = GpuAddress.of(heaps.instruction() + InterfaceDescriptor.kernelOffset(descriptor));
            state.add(attempt(code, () -> kernel(code)));
            long table = GpuAddress.of(heaps.surface() + InterfaceDescriptor.bindingTableOffset(descriptor));
            state.add(attempt(table, () -> bindingTable(table)));
        } catch (IllegalArgumentException e) {
            state.add(undecodable(address, e));
        }
        long payload = GpuAddress.of(heaps.indirect() + Walker.INDIRECT_OFFSET.getUnsigned(walker, 0));
        state.add(attempt(payload, () -> payload(payload, Walker.INDIRECT_BYTES.get(walker, 0))));
        return state;
    }

    private static Decoded attempt(long address, Supplier<Decoded> piece) {
        try {
            return piece.get();
        } catch (IllegalArgumentException | IrException e) {
            return undecodable(address, e);
        }
    }

    private Decoded kernel(long address) {
        long length = KernelImage.declaredLength(memory.bytesUpTo(address, InterfaceDescriptor.KERNEL_ALIGNMENT));
        if (length <= 0 || length > Integer.MAX_VALUE) {
            String code = gen9Seen.add(address)
                    ? "\n" + disassembler.disassemble(memory.bytesUpTo(address, MAX_GEN9_CODE_BYTES))
                    : ", as above";
            return new Decoded("KERNEL", address, Map.of(), "Gen9 code" + code, List.of());
        }
        MemorySegment image = memory.bytes(address, (int) length);
        kernel = KernelImage.read(image).kernel();
        return new Decoded(
                "KERNEL", address, Map.of(), kernel.name() + "\n" + disassembler.disassemble(image), List.of());
    }

    private Decoded bindingTable(long address) {
        int count = kernel != null ? kernel.surfaceCount() : plausibleEntries(address);
        int[] table = memory.dwords(address, count);
        List<Decoded> surfaces = new ArrayList<>();
        for (int bti = 0; bti < count; bti++) {
            int index = bti;
            long surface = GpuAddress.of(heaps.surface() + BindingTable.surfaceOffset(table, bti));
            surfaces.add(attempt(surface, () -> surface(index, surface)));
        }
        return new Decoded("BINDING_TABLE", address, Map.of(), "", surfaces);
    }

    /** A table does not say how long it is. Intel's compiler puts a kernel's surface states in a row before it. */
    private int plausibleEntries(long address) {
        long room = memory.bytesFrom(address) / BindingTable.ENTRY_BYTES;
        int[] table = memory.dwords(address, (int) Math.min(room, KernelInfo.MAX_SURFACES));
        int count = 0;
        while (count < table.length
                && table[count] == table[0] + count * SurfaceState.BYTES
                && heaps.surface() + Integer.toUnsignedLong(table[count]) < address) {
            count++;
        }
        return count;
    }

    private Decoded surface(int bti, long address) {
        int[] dwords = memory.dwords(address, SurfaceState.DWORDS);
        Map<String, Long> fields = new LinkedHashMap<>(Map.of("bti", (long) bti));
        String text;
        switch (SurfaceState.type(dwords)) {
            case SurfaceState.TYPE_NULL -> text = "null";
            case SurfaceState.TYPE_BUFFER -> {
                fields.put("base", SurfaceState.address(dwords));
                fields.put("bytes", SurfaceState.bufferBytes(dwords));
                text = "buffer";
            }
            default -> {
                fields.putAll(Layouts.read(SurfaceState.class, dwords));
                text = describeImage(dwords);
            }
        }
        return new Decoded("RENDER_SURFACE_STATE", address, fields, text, List.of());
    }

    private static String describeImage(int[] dwords) {
        try {
            return SurfaceState.image(dwords).toString();
        } catch (IllegalArgumentException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private Decoded payload(long address, int length) {
        MemorySegment payload = memory.bytes(address, length);
        if (kernel == null || length < kernel.payloadBytes()) {
            return new Decoded("PAYLOAD", address, Map.of(), hexLines(payload), List.of());
        }
        Map<String, Long> fields = new LinkedHashMap<>();
        fields.put("dimensions", Payload.get(payload, WorkItem.Query.DIMENSIONS, 0));
        for (WorkItem.Query query : RANGE) {
            for (int d = 0; d < 3; d++) {
                fields.put(Decoded.fieldName(query + "_" + "xyz".charAt(d)), Payload.get(payload, query, d));
            }
        }
        List<Decoded> arguments = kernel.parameters().stream()
                .map(parameter -> argument(address, payload, parameter))
                .toList();
        return new Decoded("PAYLOAD", address, fields, "", arguments);
    }

    private static Decoded argument(long address, MemorySegment payload, KernelParameter parameter) {
        MemorySegment bytes = payload.asSlice(parameter.offset(), parameter.size());
        Map<String, Long> fields = new LinkedHashMap<>();
        String text = parameter.typeName() + " " + parameter.name();
        if (parameter.bti() != KernelInfo.NO_BTI) {
            fields.put("bti", (long) parameter.bti());
        }
        if (parameter.size() > Long.BYTES) {
            text += "\n" + hexLines(bytes);
        } else if (parameter.size() > 0) {
            fields.put(
                    "value", MemorySegment.ofArray(new long[1]).copyFrom(bytes).get(JAVA_LONG_UNALIGNED, 0));
        }
        return new Decoded("ARGUMENT", address + parameter.offset(), fields, text, List.of());
    }

    private static String hexLines(MemorySegment memory) {
        byte[] bytes = memory.toArray(JAVA_BYTE);
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < bytes.length; at += BYTES_IN_A_LINE) {
            HexFormat.ofDelimiter(" ").formatHex(text, bytes, at, Math.min(bytes.length, at + BYTES_IN_A_LINE));
            text.append('\n');
        }
        return text.toString();
    }
}
