package org.cruller.backend.gen9.zebin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The sections of a 64-bit ELF file, and its relocations. Offsets count from the file's start. */
final class Elf {
    private static final int MAGIC = 0x464c457f;
    private static final int SECTION_LENGTH = 64;
    private static final int SYMBOL_LENGTH = 24;
    private static final int RELOCATION_LENGTH = 16;

    record Section(String name, int offset, int size, int link) {}

    private final ByteBuffer bytes;
    private final List<Section> sections = new ArrayList<>();
    private final Map<String, Section> byName = new HashMap<>();

    /** What is malformed gives an {@link IllegalArgumentException}, here and later. */
    Elf(byte[] file) {
        bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        if (file.length < SECTION_LENGTH || bytes.getInt(0) != MAGIC) {
            throw new IllegalArgumentException("it is no ELF file");
        }
        long table = bytes.getInt(40);
        long names = part(table + (long) bytes.getChar(62) * SECTION_LENGTH, SECTION_LENGTH)
                .getInt(24);
        long nameBytes = 0;
        for (int i = 0; i < bytes.getChar(60); i++) {
            ByteBuffer header = part(table + (long) i * SECTION_LENGTH, SECTION_LENGTH);
            Section section = new Section(
                    string(names + header.getInt(0)), header.getInt(24), header.getInt(32), header.getInt(40));
            sections.add(section);
            byName.putIfAbsent(section.name, section);
            nameBytes += section.name.length();
            if (nameBytes > 2L * file.length) {
                throw new IllegalArgumentException("its sections' names overlap");
            }
        }
    }

    /** It lies within the file. */
    Section section(String name) {
        Section section = byName.get(name);
        if (section == null) {
            throw new IllegalArgumentException("it has no section " + name);
        }
        part(section.offset, section.size);
        return section;
    }

    String text(Section section) {
        return new String(bytes.array(), section.offset, section.size, UTF_8);
    }

    /** Those that apply to a section, if the file has it. */
    List<Relocation> relocations(String name) {
        List<Relocation> found = new ArrayList<>();
        Section table = byName.get(".rel" + name);
        for (long at = 0; table != null && at < table.size; at += RELOCATION_LENGTH) {
            ByteBuffer entry = part(table.offset + at, RELOCATION_LENGTH);
            ByteBuffer symbol =
                    part(numbered(table.link).offset + (long) entry.getInt(12) * SYMBOL_LENGTH, SYMBOL_LENGTH);
            Section home = numbered(symbol.getChar(6));
            if (!home.name.startsWith(".data.const")) {
                throw new IllegalArgumentException("it refers to a symbol that is no constant");
            }
            long place = (long) section(name).offset + entry.getInt(0);
            long present = part(place, Long.BYTES).getLong(0);
            long target = home.offset + symbol.getLong(8) + (name.startsWith(".data") ? present : 0);
            found.add(new Relocation((int) place, Relocation.Part.of(entry.getInt(8)), target));
        }
        return found;
    }

    private Section numbered(int index) {
        if (index < 0 || index >= sections.size()) {
            throw new IllegalArgumentException("it has no section " + index);
        }
        return sections.get(index);
    }

    private ByteBuffer part(long offset, int length) {
        if (offset < 0 || length < 0 || offset > bytes.capacity() - length) {
            throw new IllegalArgumentException(length + " bytes at offset " + offset + " lie outside it");
        }
        return bytes.slice((int) offset, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private String string(long start) {
        int length = 0;
        while (part(start + length, 1).get() != 0) {
            length++;
        }
        return new String(bytes.array(), (int) start, length, UTF_8);
    }
}
