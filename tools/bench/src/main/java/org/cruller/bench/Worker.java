package org.cruller.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.net.URI;
import java.nio.file.Path;

/**
 * The process that measures one platform, so that platforms share no loader and a crash ends only its own. It first
 * answers with the platform's name, and then with a {@link Measurement} for each line that it reads: the name of a
 * {@link HostCall}, or the URI of a workload.
 */
final class Worker {
    /** These tell answers from whatever a platform prints. */
    static final String ANSWER = "bench answer: ";

    static final String FAILURE = "bench failure: ";

    private Worker() {}

    /** The argument, for a peer, is the library that its ICD file names. */
    static void main(String[] libraries) throws IOException {
        OpenCl cl;
        try {
            // A platform that brings its own C++ library must load it before JOCL loads the system's.
            for (String library : libraries) {
                SymbolLookup.libraryLookup(library, Arena.global());
            }
            cl = new OpenCl();
        } catch (RuntimeException | LinkageError e) {
            say(FAILURE, String.valueOf(e.getMessage()));
            return;
        }
        say(ANSWER, cl.platformName);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            try {
                say(ANSWER, measure(cl, request).toLine());
            } catch (RuntimeException e) {
                say(FAILURE, String.valueOf(e.getMessage()));
            }
        }
    }

    private static Measurement measure(OpenCl cl, String request) throws IOException {
        return request.startsWith("file:")
                ? KernelTrial.run(cl, WorkloadFile.read(Path.of(URI.create(request))))
                : HostCall.valueOf(request).measure(cl);
    }

    private static void say(String mark, String text) {
        System.out.println("\n" + mark + text.replaceAll("\\s*\\p{Cc}\\s*", " "));
    }
}
