package org.cruller.icd;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.cruller.icd.Info.flag;
import static org.cruller.icd.Info.handle;
import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.text;
import static org.cruller.icd.Info.words;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cruller.backend.ProgramCompiler;
import org.cruller.runtime.Context;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.Program;
import org.cruller.runtime.ProgramBuildException;
import org.jspecify.annotations.Nullable;

/** The entry points of {@code cl_program}. */
final class ProgramCalls {
    /** A length past this is a mistake, and would be read far beyond the host's memory. */
    private static final long MAX_BINARY_BYTES = 256 << 20;

    private ProgramCalls() {}

    static void createWithSource(Call call) {
        Context context = call.context();
        int count = call.integer();
        long strings = call.pointer("The list of strings");
        long lengths = call.word();
        if (count <= 0) {
            throw Call.invalidValue("A program needs at least one string");
        }
        MemorySegment[] parts = new MemorySegment[count];
        long total = 0;
        for (int i = 0; i < count; i++) {
            long string = Host.word(strings, i);
            if (string == 0) {
                throw Call.invalidValue("String " + i + " is null");
            }
            long length = lengths == 0 ? 0 : Host.word(lengths, i);
            parts[i] = length == 0 ? Host.textBytes(string) : Host.bytes(string, length);
            total += parts[i].byteSize();
            if (total < 0 || total > ProgramCompiler.MAX_SOURCE_LENGTH) {
                throw new OpenClException(
                        ErrorCode.OUT_OF_RESOURCES,
                        "The source has more than " + ProgramCompiler.MAX_SOURCE_LENGTH + " bytes, which is the limit");
            }
        }
        // The bytes are joined before they are decoded, since a character may span two strings.
        ByteBuffer source = ByteBuffer.allocate((int) total);
        for (MemorySegment part : parts) {
            source.put(part.toArray(JAVA_BYTE));
        }
        call.giveObject(context.createProgram(new String(source.array(), UTF_8)));
    }

    static void createWithBinary(Call call) {
        Context context = call.context();
        if (!call.devices()) {
            throw Call.invalidValue("A binary needs a device");
        }
        long length = Host.word(call.pointer("The list of lengths"), 0);
        long binary = Host.word(call.pointer("The list of binaries"), 0);
        long status = call.word();
        try {
            if (binary == 0) {
                throw Call.invalidValue("The binary is null");
            }
            if (Long.compareUnsigned(length, MAX_BINARY_BYTES) > 0) {
                throw Call.invalidValue(
                        "A binary has at most " + MAX_BINARY_BYTES + " bytes, not " + Long.toUnsignedString(length));
            }
            call.giveObject(context.createProgram(Host.bytes(binary, length).toArray(JAVA_BYTE)));
            Host.offerInteger(status, 0);
        } catch (OpenClException e) {
            Host.offerInteger(status, e.code().value());
            throw e;
        }
    }

    static void createWithBuiltInKernels(Call call) {
        Context context = call.context();
        if (!call.devices()) {
            throw Call.invalidValue("Built-in kernels need a device");
        }
        String names = Host.text(call.pointer("The list of kernel names"));
        call.giveObject(context.createBuiltInProgram(List.of(names.strip().split("\\s*;\\s*"))));
    }

    static void build(Call call) {
        Program program = call.program();
        call.devices();
        String options = options(call);
        buildAndAnnounce(program, call.optionalCallback(), () -> program.build(options));
    }

    static void compile(Call call) {
        Program program = call.program();
        call.devices();
        String options = options(call);
        Map<String, String> headers = headers(call);
        buildAndAnnounce(program, call.optionalCallback(), () -> program.compile(options, headers));
    }

    static void link(Call call) {
        Context context = call.context();
        call.devices();
        String options = options(call);
        int count = call.integer();
        long handles = call.pointer("The list of programs");
        Callback onBuilt = call.optionalCallback();
        List<Program> inputs = call.findAll(handles, count, Program.class, ErrorCode.INVALID_PROGRAM);
        // A program that did not link is given too, for its log.
        Program program = context.tryLinkProgram(options, inputs);
        call.giveObject(program);
        announce(program, onBuilt);
        if (program.buildStatus() != Program.BuildStatus.SUCCESS) {
            // PyOpenCL keeps the program in an exception that gets copied, and each copy releases it.
            Handles.expectExtraRelease(program);
            throw new OpenClException(
                    ErrorCode.LINK_PROGRAM_FAILURE, "The program did not link:\n" + program.buildLog());
        }
    }

    static void release(Call call) {
        if (!call.callee().handles().takeExtraRelease(call.peekWord())) {
            call.program().release();
        }
    }

    static void getInfo(Call call) {
        Program program = call.program();
        int query = call.integer();
        if (query == Cl.PROGRAM_BINARIES) {
            long places = call.infoAddress(Long.BYTES);
            if (places != 0 && Host.word(places, 0) != 0) {
                Host.copyTo(Host.word(places, 0), program.binary());
            }
            return;
        }
        call.giveInfo(
                switch (query) {
                    case Cl.PROGRAM_REFERENCE_COUNT -> integers(program.referenceCount());
                    case Cl.PROGRAM_CONTEXT -> handle(program.context());
                    case Cl.PROGRAM_NUM_DEVICES -> integers(1);
                    case Cl.PROGRAM_DEVICES -> words(call.callee().deviceHandle());
                    case Cl.PROGRAM_SOURCE -> text(Objects.requireNonNullElse(program.source(), ""));
                    case Cl.PROGRAM_IL -> words();
                    case Cl.PROGRAM_BINARY_SIZES -> words(program.binary().length);
                    case Cl.PROGRAM_NUM_KERNELS -> words(program.kernelNames().size());
                    case Cl.PROGRAM_KERNEL_NAMES -> text(String.join(";", program.kernelNames()));
                    case Cl.PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, Cl.PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT -> flag(false);
                    default -> throw Info.unknown(query);
                });
    }

    static void getBuildInfo(Call call) {
        Program program = call.program();
        call.device();
        int query = call.integer();
        call.giveInfo(
                switch (query) {
                    case Cl.PROGRAM_BUILD_STATUS ->
                        integers(program.buildStatus().value());
                    case Cl.PROGRAM_BUILD_OPTIONS -> text(program.buildOptions());
                    case Cl.PROGRAM_BUILD_LOG -> text(program.buildLog());
                    case Cl.PROGRAM_BINARY_TYPE -> integers(program.binaryType().value());
                    case Cl.PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE -> words(program.variableBytes());
                    default -> throw Info.unknown(query);
                });
    }

    private static String options(Call call) {
        long options = call.word();
        return options == 0 ? "" : Host.text(options);
    }

    private static Map<String, String> headers(Call call) {
        int count = call.integer();
        long programs = call.word();
        long names = call.word();
        if (count < 0 || (count == 0) != (programs == 0) || (count == 0) != (names == 0)) {
            throw Call.invalidValue("The lists of headers and their count disagree");
        }
        Map<String, String> headers = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) {
            String source = call.find(Host.word(programs, i), Program.class, ErrorCode.INVALID_PROGRAM)
                    .source();
            if (source == null || Host.word(names, i) == 0) {
                throw Call.invalidValue("Header " + i + " has no source or no name");
            }
            headers.putIfAbsent(Host.text(Host.word(names, i)), source);
        }
        return headers;
    }

    /** A build that fails is announced too, but not a call that is refused. */
    private static void buildAndAnnounce(Program program, @Nullable Callback onBuilt, Runnable build) {
        try {
            build.run();
        } catch (ProgramBuildException e) {
            announce(program, onBuilt);
            throw e;
        }
        announce(program, onBuilt);
    }

    private static void announce(Program program, @Nullable Callback onBuilt) {
        if (onBuilt != null) {
            onBuilt.call(Handles.of(program));
        }
    }
}
