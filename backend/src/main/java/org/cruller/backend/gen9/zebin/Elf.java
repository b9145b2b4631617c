package org.cruller.backend.gen9.zebin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** The sections of a 64-bit ELF file, and its relocations. Offsets count from the file's start. */
final class Elf {
    private static final int MAGIC = 0x464c457f;
    private static final int SECTION_LENGTH = 64;
    private static final int SYMBOL_LENGTH = 24;
    private static final int RELOCATION_LENGTH = 16;

    record Section(String name, int offset, int size, int link) {}

    private final ByteBuffer bytes;
    private final List<Section> sections = new ArrayList<>();

    Elf(byte[] file) {
        bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        if (!isAtStartOf(file)) {
            throw new IllegalArgumentException("it is no ELF file");
        }
        int table = bytes.getInt(40);
        int names = bytes.getInt(table + bytes.getChar(62) * SECTION_LENGTH + 24);
        for (int i = 0; i < bytes.getChar(60); i++) {
            int at = table + i * SECTION_LENGTH;
            sections.add(new Section(
                    string(names + bytes.getInt(at)),
                    bytes.getInt(at + 24),
                    bytes.getInt(at + 32),
                    bytes.getInt(at + 40)));
        }
    }

    static boolean isAtStartOf(byte[] file) {
        return file.length >= SECTION_LENGTH
                && ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt() == MAGIC;
    }

    Section section(String name) {
        return sections.stream()
                .filter(section -> section.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("it has no section " + name));
    }

    String text(Section section) {
        return new String(bytes.array(), section.offset, section.size, UTF_8);
    }

    /** Those that apply to a section, if the file has it. */
    List<Relocation> relocations(String name) {
        List<Relocation> found = new ArrayList<>();
        for (Section table : sections) {
            for (int at = 0; table.name.equals(".rel" + name) && at < table.size; at += RELOCATION_LENGTH) {
                int entry = table.offset + at;
                int symbol = sections.get(table.link).offset + bytes.getInt(entry + 12) * SYMBOL_LENGTH;
                int home = bytes.getChar(symbol + 6);
                if (home == 0 || !sections.get(home).name.startsWith(".data.const")) {
                    throw new IllegalArgumentException("it refers to a symbol that is no constant");
                }
                int place = section(name).offset + bytes.getInt(entry);
                long addend = name.startsWith(".data") ? bytes.getLong(place) : 0;
                long target = sections.get(home).offset + bytes.getLong(symbol + 8) + addend;
                found.add(new Relocation(place, Relocation.Part.of(bytes.getInt(entry + 8)), target));
            }
        }
        return found;
    }

    private String string(int start) {
        int end = start;
        while (bytes.get(end) != 0) {
            end++;
        }
        return new String(bytes.array(), start, end - start, UTF_8);
    }
}
