package org.cruller.perf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import org.cruller.runtime.Device;
import org.cruller.runtime.files.SharedFile;

/** Where reports and messages are printed. */
final class Console {
    private Console() {}

    /** One write, so that reports from several threads stay whole. */
    static void print(Device device, String report) {
        try {
            OutputStream output = device.output();
            output.write(report.getBytes(UTF_8));
            output.flush();
        } catch (IOException e) {
            warn("cannot print a report: " + e.getMessage());
        }
    }

    /** Says whether it could. A failure only gets a message, since the program must go on. */
    static boolean tryToAdd(SharedFile file, String part) {
        try {
            file.add(part);
            return true;
        } catch (IOException e) {
            warn("cannot write " + e.getMessage());
            return false;
        }
    }

    static void warn(String message) {
        System.err.println("cruller: " + printable(message));
    }

    /** Control characters but the tab become spaces, so that users' text can neither forge a line nor steer a terminal. */
    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\t]]", " ");
    }
}
