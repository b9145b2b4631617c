package org.cruller.backend.gen9.zebin;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.ProgramCompiler;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.binary.Sha256;

/**
 * A program whose kernels are Gen9 code. Each kernel's image is the whole zebin. Its binary is that, then Cruller's own
 * binary, which has the kernels' parameters, then the zebin's length and its SHA-256.
 */
final class Gen9Program implements CompiledProgram {
    private static final int DIGEST_BYTES = 32;
    private static final int TRAILER_BYTES = Integer.BYTES + DIGEST_BYTES;

    private final CompiledProgram signatures;
    private final byte[] zebin;

    Gen9Program(CompiledProgram signatures, byte[] zebin) {
        this.signatures = signatures;
        this.zebin = zebin;
    }

    static Gen9Program load(byte[] binary, ProgramCompiler own) throws BuildException {
        int end = binary.length - TRAILER_BYTES;
        int length = Elf.isAtStartOf(binary) ? ByteBuffer.wrap(binary).getInt(end) : -1;
        byte[] zebin = Arrays.copyOf(binary, Math.clamp(length, 0, binary.length));
        if (length < 0
                || length > end
                || !Arrays.equals(Sha256.of(zebin), Arrays.copyOfRange(binary, end + Integer.BYTES, binary.length))) {
            throw new BuildException(
                    BuildException.Kind.BINARY, "The binary is damaged, or was not built as Gen9 code");
        }
        return new Gen9Program(own.load(Arrays.copyOfRange(binary, length, end)), zebin);
    }

    @Override
    public String log() {
        return signatures.log();
    }

    @Override
    public List<KernelInfo> kernels() {
        return signatures.kernels();
    }

    @Override
    public byte[] kernelImage(String name) {
        return zebin.clone();
    }

    @Override
    public byte[] binary() {
        byte[] own = signatures.binary();
        return ByteBuffer.allocate(zebin.length + own.length + TRAILER_BYTES)
                .put(zebin)
                .put(own)
                .putInt(zebin.length)
                .put(Sha256.of(zebin))
                .array();
    }
}
