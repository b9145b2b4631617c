package org.cruller.intel.drm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has the C compiler check every request number, size, offset and constant against the kernel's headers. */
class KernelHeadersTest {
    private static final Path HEADERS = Path.of("/usr/include/libdrm");
    private static final Path COMPILER = Path.of("/usr/bin/cc");

    private final StringBuilder source = new StringBuilder("""
            #include <errno.h>
            #include <stddef.h>
            #include <sys/ioctl.h>
            #include <i915_drm.h>
            """);

    @Test
    void shouldAgreeWithTheKernelsHeaders(@TempDir Path folder) throws Exception {
        assumeTrue(Files.exists(HEADERS.resolve("i915_drm.h")), "needs the i915 headers, from libdrm-dev");
        assumeTrue(Files.exists(COMPILER), "needs a C compiler");
        for (Ioctl ioctl : Ioctl.values()) {
            boolean isGeneric = ioctl == Ioctl.VERSION || ioctl == Ioctl.GEM_CLOSE;
            expect("DRM_IOCTL_" + (isGeneric ? "" : "I915_") + ioctl, Integer.toUnsignedLong(ioctl.request()));
        }
        for (Field errno : Errno.class.getFields()) {
            expect(errno.getName(), errno.getInt(null));
        }
        struct(Device.Version.class, "drm_version", "");
        struct(Device.GetParam.class, "drm_i915_getparam", "I915_PARAM_");
        struct(Device.GetAperture.class, "drm_i915_gem_get_aperture", "");
        struct(Device.Context.class, "drm_i915_gem_context_create", "");
        struct(Device.Context.class, "drm_i915_gem_context_destroy", "");
        struct(Device.RegRead.class, "drm_i915_reg_read", "");
        struct(Device.ResetStats.class, "drm_i915_reset_stats", "");
        struct(Exec.Buffer.class, "drm_i915_gem_execbuffer2", "I915_EXEC_");
        struct(Exec.Entry.class, "drm_i915_gem_exec_object2", "EXEC_OBJECT_");
        struct(Exec.Relocation.class, "drm_i915_gem_relocation_entry", "");
        struct(Gem.Create.class, "drm_i915_gem_create", "");
        struct(Gem.Userptr.class, "drm_i915_gem_userptr", "I915_USERPTR_");
        struct(Device.ContextParam.class, "drm_i915_gem_context_param", "I915_CONTEXT_PARAM_");
        struct(Gem.Copy.class, "drm_i915_gem_pread", "");
        struct(Gem.Copy.class, "drm_i915_gem_pwrite", "");
        struct(Gem.Mmap.class, "drm_i915_gem_mmap", "I915_MMAP_");
        struct(Gem.SwFinish.class, "drm_i915_gem_sw_finish", "");
        struct(Gem.Madvise.class, "drm_i915_gem_madvise", "I915_MADV_");
        struct(Gem.Close.class, "drm_gem_close", "");
        struct(Gem.MmapOffset.class, "drm_i915_gem_mmap_offset", "I915_MMAP_OFFSET_");
        struct(Gem.Busy.class, "drm_i915_gem_busy", "");
        struct(Gem.Wait.class, "drm_i915_gem_wait", "");
        struct(Gem.SetDomain.class, "drm_i915_gem_set_domain", "I915_GEM_DOMAIN_");
        struct(Gem.SetTiling.class, "drm_i915_gem_set_tiling", "I915_TILING_");
        struct(Gem.GetTiling.class, "drm_i915_gem_get_tiling", "");

        Path file = Files.writeString(folder.resolve("layouts.c"), source);
        Process compiler = new ProcessBuilder(COMPILER.toString(), "-fsyntax-only", "-I" + HEADERS, file.toString())
                .redirectErrorStream(true)
                .start();
        String errors = new String(compiler.getInputStream().readAllBytes(), UTF_8);
        assertThat(compiler.waitFor()).as(errors).isZero();
    }

    private void struct(Class<?> layout, String name, String constantPrefix) throws IllegalAccessException {
        for (Field field : layout.getFields()) {
            String member = field.getName().toLowerCase(Locale.ROOT);
            switch (field.get(null)) {
                case U32(int offset) -> member(name, member, offset, Integer.BYTES);
                case U64(int offset) -> member(name, member, offset, Long.BYTES);
                case Integer value -> expect(constant(field.getName(), name, constantPrefix), value);
                default -> {}
            }
        }
    }

    private static String constant(String name, String struct, String prefix) {
        return switch (name) {
            case "BYTES" -> "sizeof(struct " + struct + ")";
            case "DWORDS" -> "sizeof(struct " + struct + ") / 4";
            case "IN_HALVES" -> "I915_REG_READ_8B_WA";
            case "HOST_DOMAINS" -> "I915_GEM_DOMAIN_CPU | I915_GEM_DOMAIN_GTT | I915_GEM_DOMAIN_WC";
            case "GPU_DOMAINS" ->
                "I915_GEM_DOMAIN_RENDER | I915_GEM_DOMAIN_SAMPLER | I915_GEM_DOMAIN_COMMAND"
                        + " | I915_GEM_DOMAIN_INSTRUCTION | I915_GEM_DOMAIN_VERTEX";
            default -> prefix + name;
        };
    }

    private void member(String struct, String member, int offset, int bytes) {
        expect("offsetof(struct " + struct + ", " + member + ")", offset);
        expect("sizeof(((struct " + struct + " *)0)->" + member + ")", bytes);
    }

    private void expect(String expression, long value) {
        source.append("_Static_assert((%s) == %dL, \"%1$s\");%n".formatted(expression, value));
    }
}
