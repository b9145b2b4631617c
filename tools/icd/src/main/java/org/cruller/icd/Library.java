package org.cruller.icd;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The addresses that the C library gives us: {@code struct library} in icd.h. */
record Library(long dispatchTable, long handlePool, int handleCapacity, long writeStdout, long failAtExit) {
    static Library at(long address) {
        return new Library(
                Host.word(address, 0),
                Host.word(address, 1),
                (int) Host.word(address, 2),
                Host.word(address, 3),
                Host.word(address, 4));
    }

    /** The C function of an entry point. */
    @SuppressWarnings("EnumOrdinal") // The enum and the table are expanded from one list.
    long function(EntryPoint entryPoint) {
        return Host.word(dispatchTable, entryPoint.ordinal());
    }

    /** Makes the process end with a failure, even if the host exits with 0. */
    void failProcess() {
        Host.call(failAtExit, 0, 0, 0, 0);
    }

    /** The host's own C stream, so that our text stays in order with what it has printed. */
    OutputStream stdout() {
        return new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                try (Arena arena = Arena.ofConfined()) {
                    MemorySegment copy = arena.allocate(length);
                    MemorySegment.copy(bytes, offset, copy, JAVA_BYTE, 0, length);
                    Host.call(writeStdout, copy.address(), length, 0, 0);
                }
            }
        };
    }
}
