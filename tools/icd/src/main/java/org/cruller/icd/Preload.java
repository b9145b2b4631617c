package org.cruller.icd;

import org.cruller.backend.binary.Sha256;
import org.cruller.backend.exec.NativeCall;

/**
 * Loads, while the device opens, the parts of the JDK that a first build and a first buffer would wait for. Each takes
 * milliseconds, which a short program notices.
 */
final class Preload implements Runnable {
    private Preload() {}

    static void begin() {
        Thread.ofPlatform().daemon().name("cruller-preload").start(new Preload());
    }

    @Override
    public void run() {
        Sha256.of(new byte[0]);
        NativeCall.link();
    }
}
