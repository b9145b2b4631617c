package org.cruller.backend.gen9.translate;

import org.cruller.backend.gen9.isa.Service;

/** One way in which a kernel uses one image. Each has a unit of its own: an ordinary kernel that does the work. */
public record ImageUse(Service.ImageAccess access, int surface, int sampler) {
    static ImageUse of(Service.Pixels request) {
        return new ImageUse(request.access(), request.surface(), request.sampler());
    }

    static ImageUse of(Service.MediaBlock request) {
        return new ImageUse(
                request.isWrite() ? Service.ImageAccess.STORE_BLOCK : Service.ImageAccess.LOAD_BLOCK,
                request.surface(),
                0);
    }
}
