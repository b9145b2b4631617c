package org.cruller.backend.gen9.isa;

/** Gen9 code is malformed, or asks for something that the emulator lacks. */
public final class IsaException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public IsaException(String message) {
        super(message);
    }

    /** The same complaint, with the instruction that it is about. */
    public IsaException at(EuInstruction instruction) {
        return new IsaException(
                getMessage() + ", at byte " + instruction.address() + " of the kernel: " + Assembly.text(instruction));
    }
}
