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

    private final KernelLoader loader;
    private final Map<String, LoadedKernel> bySource = new HashMap<>();

    ImageKernels(KernelLoader loader) {
        this.loader = loader;
    }

    LoadedKernel of(ImageSurface.Kind kind, ImageAccess access) {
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
                };
        // The rows are those of ThreadAbi. A colour is four words, whatever function is named.
        String source = String.format(
                Locale.ROOT,
                """
            #pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
            #define ROW(n) rows[(n) * %d + get_global_id(0)]
            kernel void unit(%s %s_t picture, global int *rows, sampler_t sampler) {
              int4 at = (int4)(ROW(0), ROW(1), ROW(2), 0);
              %s
            }
            """,
                ThreadAbi.PIXEL_CHANNELS,
                access == ImageAccess.STORE ? "write_only" : "read_only",
                kind.name().toLowerCase(Locale.ROOT),
                body);
        return bySource.computeIfAbsent(source, loader::build);
    }
}
