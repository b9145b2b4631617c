package org.cruller.intel.dump;

import static org.cruller.intel.gen9.GpuAddress.hex;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.intel.gen9.AddressField;
import org.cruller.intel.gen9.Bits;
import org.cruller.intel.gen9.Command;
import org.cruller.intel.gen9.Fields;
import org.cruller.intel.gen9.HeapFields;
import org.jspecify.annotations.Nullable;

/** Follows a batch's commands without carrying them out. A broken batch decodes up to an entry that says why not. */
final class CommandDecoder {
    private static final int MAX_COMMANDS = 1 << 16;
    private static final long NO_CALLER = -1;

    private final GpuMemory memory;
    private final Disassembler disassembler;
    private final List<Decoded> commands = new ArrayList<>();
    private final Set<List<Long>> jumpsTaken = new HashSet<>();
    private final Set<Long> gen9Seen = new HashSet<>();
    private BatchSetting.Heaps heaps;
    private long address;
    private long returnAddress = NO_CALLER;

    CommandDecoder(BatchSetting setting, GpuMemory memory, Disassembler disassembler) {
        this.memory = memory;
        this.disassembler = disassembler;
        heaps = setting.heaps();
        address = setting.start();
    }

    List<Decoded> decode() {
        try {
            for (int count = 0; step(); count++) {
                if (count == MAX_COMMANDS) {
                    throw new IllegalArgumentException("the batch has more than " + MAX_COMMANDS + " commands");
                }
            }
        } catch (IllegalArgumentException e) {
            commands.add(LaunchDecoder.undecodable(address, e));
        }
        return commands;
    }

    /** Returns whether the batch goes on. */
    private boolean step() {
        int header = memory.dwords(address, 1)[0];
        Command command = Command.of(header);
        if (command == null) {
            throw new IllegalArgumentException(
                    "header " + hex(Integer.toUnsignedLong(header)) + " is no known command");
        }
        int[] dwords = memory.dwords(address, command.dwords(header));
        if (dwords.length < command.minDwords()) {
            throw new IllegalArgumentException(command + " cannot have " + dwords.length + " dwords");
        }
        List<Decoded> state = command == Command.GPGPU_WALKER
                ? new LaunchDecoder(memory, heaps, disassembler, gen9Seen).decode(dwords)
                : List.of();
        commands.add(new Decoded(command.name(), address, fields(command, dwords), "", state));
        address += (long) dwords.length * Integer.BYTES;
        switch (command) {
            case MI_BATCH_BUFFER_END -> {
                address = returnAddress;
                returnAddress = NO_CALLER;
            }
            case MI_BATCH_BUFFER_START -> jump(dwords);
            case STATE_BASE_ADDRESS -> setBases(dwords);
            case MEDIA_INTERFACE_DESCRIPTOR_LOAD ->
                heaps = new BatchSetting.Heaps(
                        heaps.surface(),
                        heaps.dynamic(),
                        heaps.indirect(),
                        heaps.instruction(),
                        Fields.DescriptorLoad.OFFSET.getUnsigned(dwords, 0));
            default -> {}
        }
        return address != NO_CALLER;
    }

    private void jump(int[] dwords) {
        if (Fields.BatchBufferStart.SECOND_LEVEL.get(dwords, 0) != 0 && returnAddress == NO_CALLER) {
            returnAddress = address;
        }
        address = Fields.BatchBufferStart.ADDRESS.get(dwords, 0);
        if (!jumpsTaken.add(List.of(address, returnAddress))) {
            throw new IllegalArgumentException("the batch loops back to here");
        }
    }

    private void setBases(int[] dwords) {
        heaps = new BatchSetting.Heaps(
                base(HeapFields.MODIFIES_SURFACE_BASE, HeapFields.SURFACE_BASE, dwords, heaps.surface()),
                base(HeapFields.DYNAMIC, dwords, heaps.dynamic()),
                base(HeapFields.INDIRECT, dwords, heaps.indirect()),
                base(HeapFields.INSTRUCTION, dwords, heaps.instruction()),
                heaps.descriptorsOffset());
    }

    private static long base(HeapFields heap, int[] dwords, long old) {
        return base(heap.modifiesBase(), heap.base(), dwords, old);
    }

    private static long base(Bits modifies, AddressField base, int[] dwords, long old) {
        return modifies.get(dwords, 0) != 0 ? base.get(dwords, 0) : old;
    }

    private static Map<String, Long> fields(Command command, int[] dwords) {
        Class<?> layout = layoutOf(command);
        Map<String, Long> fields = layout == null ? new LinkedHashMap<>() : Layouts.read(layout, dwords);
        int firstRaw =
                switch (command) {
                    case MI_STORE_DATA_IMM -> Fields.StoreDataImm.DATA_DWORD;
                    case PIPE_CONTROL -> Fields.PipeControl.DATA_DWORD;
                    case MI_LOAD_REGISTER_IMM -> command.dwords();
                    default -> layout == null ? 1 : dwords.length;
                };
        for (int i = firstRaw; i < dwords.length; i++) {
            fields.put("dword " + i, Integer.toUnsignedLong(dwords[i]));
        }
        return fields;
    }

    private static @Nullable Class<?> layoutOf(Command command) {
        return switch (command) {
            case MI_STORE_DATA_IMM -> Fields.StoreDataImm.class;
            case MI_LOAD_REGISTER_IMM -> Fields.LoadRegisterImm.class;
            case MI_STORE_REGISTER_MEM, MI_LOAD_REGISTER_MEM -> Fields.StoreRegisterMem.class;
            case MI_LOAD_REGISTER_REG -> Fields.LoadRegisterReg.class;
            case MI_BATCH_BUFFER_START -> Fields.BatchBufferStart.class;
            case STATE_BASE_ADDRESS -> HeapFields.class;
            case PIPELINE_SELECT -> Fields.PipelineSelect.class;
            case MEDIA_VFE_STATE -> Fields.MediaVfeState.class;
            case MEDIA_INTERFACE_DESCRIPTOR_LOAD -> Fields.DescriptorLoad.class;
            case GPGPU_WALKER -> Fields.Walker.class;
            case PIPE_CONTROL -> Fields.PipeControl.class;
            default -> null;
        };
    }
}
