package org.cruller.backend.gen9.flow;

import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import java.util.BitSet;
import org.cruller.backend.gen9.isa.Argument;
import org.cruller.backend.gen9.isa.Argument.Direct;
import org.cruller.backend.gen9.isa.Argument.Region;
import org.cruller.backend.gen9.isa.Bank;
import org.cruller.backend.gen9.isa.Channels;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.MathFunction;
import org.cruller.backend.gen9.isa.Message;
import org.cruller.backend.gen9.isa.Opcode;
import org.cruller.backend.gen9.isa.Service;
import org.cruller.backend.gen9.isa.Services;

/** The bytes of {@link Storage} that an instruction names. What it reaches through the address register is left out. */
final class Footprint {
    final BitSet reads = new BitSet();

    /** Those of the reads that may see what a channel that is off has left. */
    final BitSet unmaskedReads = new BitSet();

    final BitSet results = new BitSet();
    final BitSet flagResults = new BitSet();

    private final EuInstruction instruction;
    private final Channels channels;

    Footprint(EuInstruction instruction) {
        this.instruction = instruction;
        channels = instruction.channels();
        if (instruction.extra() instanceof Message message) {
            send(message);
        } else {
            operands();
        }
        if (channels.isPredicated()) {
            predicate();
        }
        if (channels.ignoresMask() || instruction.opcode() == Opcode.JMPI) {
            unmaskedReads.or(reads);
        }
    }

    /** Whether all of its results are written, in each channel that is on. */
    boolean overwrites() {
        return instruction.opcode() != Opcode.SMOV && (!channels.isPredicated() || instruction.opcode() == Opcode.SEL);
    }

    private void operands() {
        for (Argument source : instruction.sources()) {
            if (source instanceof Direct direct) {
                mark(reads, direct);
                Region region = direct.region();
                if (channels.count() == 1 || region.element(1) == 0 || region.element(region.width()) == 0) {
                    mark(unmaskedReads, direct);
                }
            }
        }
        Direct accumulator = Storage.accumulator(instruction.destination().type());
        if (instruction.opcode() == Opcode.MAC) {
            mark(reads, accumulator);
        }
        if (instruction.writesAccumulator()) {
            mark(results, accumulator);
        }
        if (instruction.destination() instanceof Direct direct) {
            mark(results, direct);
            if (instruction.extra() instanceof EuInstruction.Function math && math.function() == MathFunction.IDIV) {
                mark(results, Storage.remainder(direct, channels));
            }
        }
        if (instruction.setsFlags()) {
            markFlags(flagResults);
            if (channels.count() < Byte.SIZE) {
                markFlags(reads);
            }
        }
    }

    private void send(Message message) {
        Service service = Services.of(message);
        boolean isBlock = service instanceof Service.Block || service instanceof Service.MediaBlock;
        for (int i = 0; i < message.length() + message.extraLength(); i++) {
            int start = Storage.payloadRegister(instruction, i) * REGISTER_BYTES;
            reads.set(start, start + REGISTER_BYTES);
            if (isBlock || (i == 0 && message.hasHeader())) {
                unmaskedReads.set(start, start + REGISTER_BYTES);
            }
        }
        if (instruction.destination() instanceof Direct response && response.bank() == Bank.GENERAL) {
            int start = response.register() * REGISTER_BYTES;
            results.set(start, start + message.responseLength() * REGISTER_BYTES);
        }
    }

    private void predicate() {
        if (channels.predicate().group() == 1) {
            markFlags(reads);
        } else {
            reads.set(Storage.flagByte(0), Storage.flagByte(Long.SIZE));
            unmaskedReads.set(Storage.flagByte(0), Storage.flagByte(Long.SIZE));
        }
    }

    private void markFlags(BitSet set) {
        for (int channel = 0; channel < channels.count(); channel += Byte.SIZE) {
            set.set(Storage.flagByte(Storage.flagBit(channels, channel)));
        }
    }

    private void mark(BitSet set, Direct operand) {
        if (Storage.holds(operand)) {
            for (int channel = 0; channel < channels.count(); channel++) {
                int address = Storage.address(operand, channel);
                set.set(address, address + operand.type().bytes());
            }
        }
    }
}
