package org.cruller.emulator;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.cruller.backend.exec.KernelLoader;
import org.cruller.backend.exec.LoadedKernel;
import org.cruller.backend.gen9.isa.Service.ImageAccess;
import org.cruller.backend.gen9.translate.ThreadAbi;
import org.cruller.runtime.driver.ImageSurface;

/** Writes the kernels behind {@link ImageUnit}s: one for each kind of image and of access. */
final class ImageKernels {
    private static final String RESPOND = " ROW(4) = c.x; ROW(5) = c.y; ROW(6) = c.z; ROW(7) = c.w;";

    /** Runs the statement after it for each row of a media block, with a work-item for each dword. */
    private static final String EACH_ROW = """
            int dwords = (rows[2] & 63) / 4 + 1, pitch = 1 << (32 - clz(dwords - 1));
            int height = min((rows[2] >> 16 & 63) + 1, 4 * CHANNELS / pitch);
            global int *word = &ROW(4);
            for (int2 start = vload2(0, rows); height--; start.y++, word += pitch)
              if (get_global_id(0) < dwords)
            """;

    private final KernelLoader loader;
    private final Map<String, LoadedKernel> bySource = new HashMap<>();

    ImageKernels(KernelLoader loader) {
        this.loader = loader;
    }

    LoadedKernel of(ImageSurface.Kind kind, ImageAccess access) {
        boolean isBlock = access == ImageAccess.LOAD_BLOCK || access == ImageAccess.STORE_BLOCK;
        if (isBlock && kind != ImageSurface.Kind.IMAGE2D) {
            throw new BatchException("a media block needs a 2D image, not an " + kind);
        }
        String axes =
                switch (kind) {
                    case IMAGE1D, IMAGE1D_BUFFER -> "x";
                    case IMAGE1D_ARRAY, IMAGE2D -> "xy";
                    case IMAGE2D_ARRAY, IMAGE3D -> "xyzw";
                };
        String body =
                switch (access) {
                    case SAMPLE ->
                        "int4 c = as_int4(read_imagef(picture, sampler, as_float4(at)." + axes + "));" + RESPOND;
                    case LOAD -> "int4 c = read_imagei(picture, at." + axes + ");" + RESPOND;
                    case STORE ->
                        "if (ROW(3)) write_imagei(picture, at." + axes + ", (int4)(ROW(4), ROW(5), ROW(6), ROW(7)));";
                    case LOAD_BLOCK -> EACH_ROW + "*word = intel_sub_group_block_read(picture, start);";
                    case STORE_BLOCK -> EACH_ROW + "intel_sub_group_block_write(picture, start, *word);";
                };
        // The rows are those of ThreadAbi. A colour is four words, whatever function is named.
        String source = String.format(
                Locale.ROOT,
                """
            #pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
            #define CHANNELS %d
            #define ROW(n) rows[(n) * CHANNELS + get_global_id(0)]
            %s kernel void unit(%s %s_t picture, global int *rows, sampler_t sampler) {
              int4 at = (int4)(ROW(0), ROW(1), ROW(2), 0);
              %s
            }
            """,
                ThreadAbi.PIXEL_CHANNELS,
                isBlock ? "__attribute__((intel_reqd_sub_group_size(CHANNELS)))" : "",
                access == ImageAccess.STORE || access == ImageAccess.STORE_BLOCK ? "write_only" : "read_only",
                kind.name().toLowerCase(Locale.ROOT),
                body);
        return bySource.computeIfAbsent(source, loader::build);
    }
}
