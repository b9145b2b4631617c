package org.cruller.intel;

import java.util.List;

/** Intel's GPUs by PCI device id. */
final class Chips {
    private static final List<String> GEN9 = List.of("Skylake", "Kaby Lake", "Coffee Lake", "Comet Lake", "Amber Lake");

    private Chips() {}

    static boolean isGen9(int id) {
        return GEN9.contains(family(id));
    }

    static String describe(int id) {
        return family(id) + " (0x" + Integer.toHexString(id) + ")";
    }

    /** An id's upper byte tells the family, with few exceptions. */
    private static String family(int id) {
        return switch (id >> 8) {
            case 0x01 -> "Sandy Bridge or Ivy Bridge";
            case 0x04, 0x0a, 0x0c, 0x0d -> "Haswell";
            case 0x16 -> "Broadwell";
            case 0x22 -> "Cherry View";
            case 0x19 -> "Skylake";
            case 0x59 -> "Kaby Lake";
            case 0x3e -> "Coffee Lake";
            case 0x9b -> "Comet Lake";
            case 0x87 -> "Amber Lake";
            case 0x5a -> "Apollo Lake";
            case 0x31 -> "Gemini Lake";
            case 0x8a -> "Ice Lake";
            case 0x9a -> "Tiger Lake";
            case 0x4c -> "Rocket Lake";
            case 0x46 -> "Alder Lake";
            case 0xa7 -> "Raptor Lake";
            case 0x56 -> "Alchemist";
            case 0x7d -> "Meteor Lake or Arrow Lake";
            default -> "an unknown GPU";
        };
    }
}
