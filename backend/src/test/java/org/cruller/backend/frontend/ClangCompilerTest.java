package org.cruller.backend.frontend;

import static org.cruller.backend.frontend.Programs.COMPILER;
import static org.cruller.backend.frontend.Programs.kernel;
import static org.cruller.backend.frontend.Programs.stored;
import static org.cruller.backend.frontend.Programs.storing;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.KernelParameter.Kind;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.SourceLine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClangCompilerTest {
    private static final String UNOPTIMISED = "-cl-opt-disable";

    @Test
    void shouldDescribeEachKernelInSourceOrder() throws BuildException {
        List<KernelInfo> kernels = COMPILER.build("""
                        typedef struct { char c; double d; } pair;
                        kernel void größe() {}
                        __attribute__((reqd_work_group_size(8, 2, 1)))
                        kernel void a(char c, float3 v, pair s, global const int *restrict g, constant int *t,
                                      local int *l, write_only image2d_t i, sampler_t m) {}
                        """, "").kernels();
        assertEquals(
                List.of("größe", "a"), kernels.stream().map(KernelInfo::name).toList());
        assertEquals(
                List.of(
                        new KernelParameter("c", "char", Kind.VALUE, "none", "", 188, 1, -1),
                        new KernelParameter("v", "float3", Kind.VALUE, "none", "", 128, 16, -1),
                        new KernelParameter("s", "pair", Kind.VALUE, "none", "", 144, 16, -1),
                        new KernelParameter("g", "int*", Kind.GLOBAL, "none", "restrict const", 160, 8, 0),
                        new KernelParameter("t", "int*", Kind.CONSTANT, "none", "const", 168, 8, 1),
                        new KernelParameter("l", "int*", Kind.LOCAL, "none", "", 176, 8, -1),
                        new KernelParameter("i", "image2d_t", Kind.IMAGE, "write_only", "", 184, 0, 2),
                        new KernelParameter("m", "sampler_t", Kind.SAMPLER, "none", "", 184, 4, -1)),
                kernels.getLast().parameters());
        assertEquals(new Size3(8, 2, 1), kernels.getLast().requiredLocalSize());
        assertEquals("reqd_work_group_size(8,2,1)", kernels.getLast().attributes());
    }

    @ParameterizedTest
    @CsvSource({"'', true", "-cl-std=CL3.0, false", "-cl-std=CL3.0 -cl-uniform-work-group-size, true"})
    void shouldSayWhetherGroupsMustBeUniform(String options, boolean uniform) throws BuildException {
        assertEquals(
                uniform,
                COMPILER.build(storing("1"), options).kernels().getFirst().uniformGroups());
    }

    // With the optimiser on, LLVM computes each value; with it off, our passes do.
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "int4 v = (int4)(1, 2, 3, 4); v.zx = v.lo * 10; r = v.x * 1000 + v.z | 20010",
                "uchar8 v = (uchar8)(1, 2, 3, 4, 5, 6, 7, 8); r = as_uint2(v).y | 0x08070605",
                "float3 v = (float3)(1, 2, 3); int i = 2; v[i] /= 2; r = v.z * 10 | 15",
                "short2 a = (short2)(1, 5), b = 3; r = as_int(a < b ? a : b) | 0x30001",
                "union { float f; uchar b[4]; } u; u.f = 1; u.b[0] = 7; r = as_int(u.f) | 0x3f800007",
                "pair a, b; a.d = 2.5; b = a; b.c = 4; r = b.c * b.d | 10",
                "pair a; a.d = 2.5; r = twice(a).d + a.d | 7",
                "int a[3], *p = a, **q = &p; (*q)[2] = 9; p++; r = p[1] | 9",
                "int n = 7; switch (n) { case 1: r = 1; break; case 6: case 7: r = 2; case 9: r++; } | 3",
                "float f = 1; *(int *) &f += 1 << 23; r = f | 2",
                "int n = 33; r = 1 << n | 2"
            })
    void shouldComputeWhatCSays(String statements, long expected) throws BuildException {
        String source = """
                typedef struct { char c; double d; } pair;
                inline pair twice(pair p) { p.d *= 2; return p; }
                kernel void k(global long *out) { long r = 0; %s; *out = r; }
                """.formatted(statements);
        assertEquals(List.of(expected), stored(COMPILER.build(source, "")));
        assertEquals(List.of(expected), stored(COMPILER.build(source, UNOPTIMISED)));
    }

    @ParameterizedTest
    @CsvSource({"'', 0", "s.a[p[1]] = 1;, 64"})
    void shouldCopyAStructArgumentOnlyToChangeIt(String change, long privateBytes) throws BuildException {
        String source = "struct S { int a[16]; };" + "kernel void k(struct S s, global int *p) { " + change
                + " p[0] = s.a[p[0]]; }";
        assertEquals(privateBytes, kernel(COMPILER.build(source, "")).kernel().privateBytes());
    }

    @Test
    void shouldKeepTheLineOfEachAccess(@TempDir Path folder) throws Exception {
        Path header = Files.writeString(folder.resolve("get.h"), "\n\nint get(global int *p) { return p[1]; }\n");
        String source = "#include \"get.h\"\nkernel void k(global int *p) {\n  p[0] = get(p);\n}\n";
        assertEquals(
                List.of(new SourceLine(header.toString(), 3), new SourceLine("<source>", 3)),
                kernel(COMPILER.build(source, "-I '" + folder + "'")).instructions().stream()
                        .filter(instruction -> instruction.detail() instanceof Detail.Access)
                        .map(Instruction::source)
                        .toList());
    }

    @Test
    void shouldBuildAFileAsPeopleSaveIt(@TempDir Path folder) throws Exception {
        Path spaced = Files.createDirectory(folder.resolve("my \"own\" headers"));
        Files.writeString(spaced.resolve("n.h"), "\uFEFF#pragma once\r\n// café\r\nenum { N = \\\r\n 5 };");
        String source = "\uFEFF#include \"n.h\"\r\n\uFEFF#include <n.h>\r\n" + storing("N");
        CompiledProgram program = COMPILER.build(source, "-I '" + spaced + "'");
        assertEquals(List.of(5L), stored(program));
        assertEquals("", program.log());
    }

    @Test
    void shouldShowEachStage() throws BuildException {
        String source = storing("get_global_id(0)");
        assertTrue(COMPILER.dump(source, "", Stage.LLVM).contains("spir_kernel void @k("));
        assertTrue(COMPILER.dump(source, "", Stage.IR).contains("call(_Z13get_global_idj)"));
        assertEquals("""
                kernel void k(global* %p0) {
                b0:
                  %0 = i64 work_item(global_id 0)  ; <source>:1
                  store(align 8) %p0, %0
                  return
                }
                """, COMPILER.dump(source, "", Stage.LINKED));
    }
}
