package org.cruller.perf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.ProgramCompiler;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.driver.DeviceInfo;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.ExecutionTimes;
import org.cruller.runtime.driver.Gpgpu;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExitReportTest {
    private final Driver driver = mock();
    private final Gpgpu gpgpu = mock();
    private final ProgramCompiler compiler = mock();
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    @BeforeEach
    void mockAKernelOfTwoMilliseconds() throws BuildException {
        DriverBuffer code = mock();
        when(driver.info()).thenReturn(new DeviceInfo("Mock", "", 0, 1, 1, 1 << 20, 1 << 20, 1, 1));
        when(driver.alloc(any(), anyLong())).thenReturn(code);
        when(driver.newGpgpu()).thenReturn(gpgpu);
        when(gpgpu.times()).thenReturn(new ExecutionTimes(5_000_000, 7_000_000));
        CompiledProgram program = mock();
        when(program.kernels()).thenReturn(List.of(KernelInfo.ofSignature("idle", List.of(), 128, null, "", true)));
        when(program.kernelImage("idle")).thenReturn(new byte[1]);
        when(compiler.build(any(), any())).thenReturn(program);
    }

    @ParameterizedTest
    @CsvSource({", 0", "0, 0", "01, 0", "1, 1", "12, 1", "2, 2", "yes, 2", "'', 2"})
    void shouldTakeTheLevelFromTheFirstCharacter(String value, int level) {
        launchOnce(value == null ? Map.of() : Map.of("OCL_OUTPUT_KERNEL_PERF", value))
                .close();
        String report = output.toString(UTF_8);
        assertThat(report.contains("Total : 2.00\n")).isEqualTo(level >= 1);
        assertThat(report.contains("->Build Options : -DN=4\n")).isEqualTo(level == 2);
        verify(gpgpu).setUpState(any(), anyInt(), eq(level > 0));
    }

    @Test
    void shouldReportOnceHoweverTheProcessEnds() {
        try (Device device = launchOnce(Map.of("OCL_OUTPUT_KERNEL_PERF", "1"))) {
            assertThat(output.size()).isZero();
            device.notifyExit();
            assertThat(output.size()).isPositive();
            device.notifyExit();
        }
        assertThat(output.toString(UTF_8)).containsOnlyOnce("SUMMARY");
    }

    @Test
    void shouldWriteNothingWithoutALaunch(@TempDir Path folder) {
        Path file = folder.resolve("times.json");
        try (Device device = open(Map.of("OCL_OUTPUT_KERNEL_PERF", "2", "CRULLER_PERF_JSON", file.toString()))) {
            device.createContext().close();
        }
        assertThat(output.size()).isZero();
        assertThat(file).doesNotExist();
    }

    @Test
    void shouldAppendALineOfJsonForEachRun(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("kernel times.json");
        launchOnce(Map.of("CRULLER_PERF_JSON", file.toString())).close();
        launchOnce(Map.of("CRULLER_PERF_JSON", file.toString())).close();
        assertThat(Files.readAllLines(file)).hasSize(2).allMatch(line -> line.contains("\"max_ns\":2000000}"));
        assertThat(output.size()).isZero();
    }

    private Device open(Map<String, String> environment) {
        Device device = Device.open(driver, compiler, environment);
        device.setOutput(output);
        return device;
    }

    private Device launchOnce(Map<String, String> environment) {
        Device device = open(environment);
        Context context = device.createContext();
        context.createQueue()
                .enqueue(context.buildProgram("", "-DN=4").createKernel("idle"), NdRange.of(1))
                .await();
        return device;
    }
}
