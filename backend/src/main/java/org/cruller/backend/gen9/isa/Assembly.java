package org.cruller.backend.gen9.isa;

import java.util.List;
import java.util.Locale;
import org.cruller.backend.gen9.isa.Argument.Direct;
import org.cruller.backend.gen9.isa.Argument.Region;
import org.cruller.backend.gen9.isa.Channels.Predicate;
import org.cruller.backend.gen9.isa.EuInstruction.Targets;

/** Writes instructions much as Intel's assembler does. Immediates are in hexadecimal, and L16 is the label of byte 16. */
public final class Assembly {
    private Assembly() {}

    /** One line for each instruction, after its label. */
    public static String listing(List<EuInstruction> kernel) {
        StringBuilder lines = new StringBuilder();
        for (EuInstruction instruction : kernel) {
            lines.append(String.format(Locale.ROOT, "%-7s %s\n", "L" + instruction.address() + ":", text(instruction)));
        }
        return lines.toString();
    }

    public static String text(EuInstruction instruction) {
        Channels channels = instruction.channels();
        Opcode.Format format = instruction.opcode().format();
        StringBuilder text = new StringBuilder(guard(channels)).append(lower(instruction.opcode()));
        if (instruction.extra() instanceof EuInstruction.Function math) {
            text.append('.').append(lower(math.function()));
        } else if (instruction.extra() instanceof Targets targets && targets.isBackward()) {
            text.append(".b");
        }
        if (format != Opcode.Format.BARE && format != Opcode.Format.JUMP && instruction.opcode() != Opcode.WAIT) {
            text.append(" (" + channels.count() + "|M" + channels.first() + ")");
        }
        if (instruction.condition() != Condition.NONE) {
            text.append(" (" + lower(instruction.condition()) + ")" + flag(channels));
        }
        switch (instruction.extra()) {
            case Message message -> message(text, instruction, message);
            case Targets targets -> {
                text.append(format == Opcode.Format.CALL ? " " + place(instruction.destination()) : "");
                text.append(
                        " L" + targets.jump() + (format == Opcode.Format.TWO_TARGETS ? " L" + targets.update() : ""));
            }
            default -> operands(text, instruction);
        }
        return text.append(instruction.writesAccumulator() ? " {AccWrEn}" : "").toString();
    }

    private static void operands(StringBuilder text, EuInstruction instruction) {
        Opcode opcode = instruction.opcode();
        if (opcode.format() != Opcode.Format.BARE && opcode.format() != Opcode.Format.SOURCE_ONLY) {
            Argument to = instruction.destination();
            text.append(instruction.saturates() ? " (sat)" : " ")
                    .append(place(to) + "<" + region(to).vertical() + ">:" + lower(to.type()));
        }
        for (Argument source : instruction.sources()) {
            text.append(' ')
                    .append(source.modifier().isNegated() ? opcode.isLogic() ? "~" : "-" : "")
                    .append(source.modifier().isAbsolute() ? "(abs)" : "")
                    .append(place(source));
            if (!(source instanceof Argument.Immediate)) {
                Region region = region(source);
                String rows = region.vertical() == Region.OWN_ADDRESS ? "" : region.vertical() + ";";
                text.append("<" + rows + region.width() + "," + region.horizontal() + ">");
            }
            text.append(':').append(lower(source.type()));
        }
    }

    private static void message(StringBuilder text, EuInstruction instruction, Message message) {
        text.append(' ').append(register((Direct) instruction.destination()));
        for (Argument source : instruction.sources()) {
            text.append(' ').append(register((Direct) source));
        }
        text.append(
                message.isIndirect()
                        ? " a0"
                        : String.format(
                                Locale.ROOT, " 0x%X 0x%08X", message.extendedDescriptor(), message.descriptor()));
        text.append(message.endsThread() ? " {EOT}" : "");
    }

    private static String guard(Channels channels) {
        Predicate predicate = channels.predicate();
        String quantifier = predicate.needsAll() ? ".all" : ".any";
        String grouping =
                switch (predicate.group()) {
                    case 0, 1 -> "";
                    case Predicate.VERTICAL -> quantifier + "v";
                    default -> quantifier + predicate.group() + "h";
                };
        String test = channels.isPredicated() ? (predicate.isInverted() ? "~" : "") + flag(channels) + grouping : "";
        String all = channels.ignoresMask() ? test.isEmpty() ? "W" : "W&" + test : test;
        return all.isEmpty() ? "" : "(" + all + ") ";
    }

    private static String flag(Channels channels) {
        return "f" + channels.flag() / 2 + "." + channels.flag() % 2;
    }

    private static String place(Argument argument) {
        return switch (argument) {
            case Direct direct ->
                register(direct)
                        + (direct.bank() == Bank.NULL
                                ? ""
                                : "." + direct.offset() / direct.type().bytes());
            case Argument.Indirect indirect ->
                "r[a0." + indirect.addressWord() + (indirect.offset() == 0 ? "" : "," + indirect.offset()) + "]";
            case Argument.Immediate immediate -> String.format(Locale.ROOT, "0x%X", immediate.bits());
        };
    }

    private static String register(Direct direct) {
        return direct.bank().prefix() + (direct.bank() == Bank.NULL ? "" : direct.register());
    }

    private static Region region(Argument argument) {
        return switch (argument) {
            case Direct direct -> direct.region();
            case Argument.Indirect indirect -> indirect.region();
            case Argument.Immediate _ -> Region.SCALAR;
        };
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
