package org.cruller.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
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

    static void main() throws IOException {
        OpenCl cl;
        try {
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
