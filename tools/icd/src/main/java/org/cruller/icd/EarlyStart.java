package org.cruller.icd;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.cruller.backend.binary.Sha256;
import org.cruller.backend.exec.NativeCall;
import org.cruller.runtime.Device;
import org.cruller.runtime.OpenClException;

/**
 * Opens the device, and beside that loads the parts of the JDK that a first build and a first buffer would wait for.
 * Each takes milliseconds, which a short program notices.
 */
final class EarlyStart {
    private final Map<String, String> environment;
    private final CompletableFuture<Device> device = new CompletableFuture<>();
    private boolean hasBegun;

    EarlyStart(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Does nothing the second time. */
    synchronized void begin() {
        if (!hasBegun) {
            hasBegun = true;
            Thread.ofPlatform().daemon().name("cruller-start").start(this::openDevice);
            Thread.ofPlatform().daemon().name("cruller-preload").start(EarlyStart::preload);
        }
    }

    synchronized boolean hasBegun() {
        return hasBegun;
    }

    /** Waits for the device, or throws what kept it from opening. */
    Device device() {
        begin();
        try {
            return device.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof OpenClException known ? known : e;
        }
    }

    private void openDevice() {
        try {
            device.complete(Device.open(environment));
        } catch (Throwable thrown) {
            device.completeExceptionally(thrown);
        }
    }

    private static void preload() {
        Sha256.of(new byte[0]);
        NativeCall.link();
    }
}
