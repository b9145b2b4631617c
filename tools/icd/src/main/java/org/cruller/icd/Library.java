package org.cruller.icd;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.cruller.backend.exec.NativeCall;

/** The addresses that the C library gives us: {@code struct library} in icd.h. */
record Library(
        long dispatchTable, long handlePool, int handleCapacity, long writeStdout, long failAtExit, long callHost) {
    static Library at(long address) {
        return new Library(
                Host.word(address, 0),
                Host.word(address, 1),
                (int) Host.word(address, 2),
                Host.word(address, 3),
                Host.word(address, 4),
                Host.word(address, 5));
    }

    /** Calls one of the host's functions, which may take fewer arguments and may call OpenCL again. */
    void call(long function, long first, long second, long third, long fourth) {
        NativeCall.call(MemorySegment.ofAddress(callHost), function, first, second, third, fourth);
    }

    /** Makes the process end with a failure, even if the host exits with 0. */
    void failProcess() {
        call(failAtExit, 0, 0, 0, 0);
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
                    call(writeStdout, copy.address(), length, 0, 0);
                }
            }
        };
    }
}
