package org.cruller.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoMoreInteractions;
import static org.mockito.Mockito.when;

import java.util.Map;
import org.cruller.backend.BuildException;
import org.cruller.backend.ProgramCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramTest extends OnFakeDevice {
    private final ProgramCompiler compiler = mock();
    private final Context mocked =
            Device.open(new FakeDriver(), compiler, Map.of()).createContext();

    @Test
    void shouldDescribeItsBuild() {
        assertThat(program.buildStatus()).isEqualTo(Program.BuildStatus.SUCCESS);
        assertThat(program.buildOptions()).isEqualTo("-DN=4");
        assertThat(program.buildLog()).isEqualTo("warning: unused");
        assertThat(program.createKernels()).map(Kernel::name).containsExactly("step", "mixed", "fixed", "greet");
    }

    @ParameterizedTest
    @CsvSource({"SOURCE, BUILD_PROGRAM_FAILURE", "OPTIONS, INVALID_BUILD_OPTIONS", "COMPILER, COMPILER_NOT_AVAILABLE"})
    void shouldKeepTheLogOfAFailedBuild(BuildException.Kind kind, ErrorCode code) throws BuildException {
        when(compiler.build("text", "-w"))
                .thenReturn(new FakeCompiler())
                .thenThrow(new BuildException(kind, "1:2: error"));
        Program failing = mocked.buildProgram("text", "-w");
        ProgramBuildException failure = assertThrows(ProgramBuildException.class, () -> failing.build("-w"));
        assertThat(failure.code()).isEqualTo(code);
        assertThat(failure.log()).isEqualTo("1:2: error").isEqualTo(failing.buildLog());
        assertThat(failing.buildStatus()).isEqualTo(Program.BuildStatus.ERROR);
        assertThat(failing.binary()).isEmpty();
        assertRefused(ErrorCode.INVALID_PROGRAM_EXECUTABLE, "not been built", () -> failing.createKernel("step"));
    }

    @Test
    void shouldTurnACompilersCrashIntoAFailedBuild() throws BuildException {
        when(compiler.build(any(), any())).thenThrow(new StackOverflowError(), new AssertionError("broken pass"));
        assertRefused(ErrorCode.BUILD_PROGRAM_FAILURE, "StackOverflowError", () -> mocked.buildProgram("text"));
        assertRefused(ErrorCode.BUILD_PROGRAM_FAILURE, "broken pass", () -> mocked.buildProgram("text"));
        mocked.release();
        assertThat(mocked.isDestroyed()).isTrue();
    }

    @Test
    void shouldShowABuildInProgressAndRefuseASecond() throws BuildException {
        Program building = mocked.createProgram("text");
        when(compiler.build(any(), any())).then(_ -> {
            assertThat(building.buildStatus()).isEqualTo(Program.BuildStatus.IN_PROGRESS);
            assertRefused(ErrorCode.INVALID_OPERATION, "being built", () -> building.build(""));
            return new FakeCompiler();
        });
        building.build("");
        assertThat(building.buildStatus()).isEqualTo(Program.BuildStatus.SUCCESS);
    }

    @Test
    void shouldBuildABinaryWithoutCompiling() throws BuildException {
        when(compiler.load(any())).thenReturn(new FakeCompiler());
        Program loaded = mocked.createProgram(program.binary());
        loaded.build("");
        assertThat(loaded.createKernel("step").name()).isEqualTo("step");
        verify(compiler).load(new byte[] {1, 2, 3});
        verifyNoMoreInteractions(compiler);
    }

    @Test
    void shouldRefuseABadBinary() throws BuildException {
        when(compiler.load(any())).thenThrow(new BuildException(BuildException.Kind.BINARY, "bad checksum"));
        assertRefused(ErrorCode.INVALID_BINARY, "bad checksum", () -> mocked.createProgram(new byte[1]));
        assertRefused(ErrorCode.INVALID_VALUE, "empty", () -> mocked.createProgram(new byte[0]));
    }

    @Test
    void shouldCompileWithClangByDefault() {
        try (Device real = Device.open(new FakeDriver())) {
            Program built = real.createContext().buildProgram("kernel void NAME(global int *p) {}", "-DNAME=named");
            assertThat(built.createKernel("named").parameter(0).name()).isEqualTo("p");
        }
    }

    @Test
    void shouldSayWhatToAddWhenThereIsNoDriver() {
        assertRefused(ErrorCode.DEVICE_NOT_FOUND, "add org.cruller:cruller-emulator", Device::open);
    }

    @Test
    void shouldListTheKernelsWhenANameIsWrong() {
        assertRefused(ErrorCode.INVALID_KERNEL_NAME, "named stpe, only [step, ", () -> program.createKernel("stpe"));
    }

    @Test
    void shouldRefuseToRebuildUnderAKernel() {
        assertRefused(ErrorCode.INVALID_OPERATION, "while it has kernels", () -> program.build(""));
        assertThat(program.buildStatus()).isEqualTo(Program.BuildStatus.SUCCESS);
    }

    @Test
    void shouldUploadAKernelOnce() {
        driver.takeCalls();
        program.createKernel("step");
        assertThat(driver.takeCalls()).isEmpty();
    }
}
