package org.cruller.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The platforms of one run, Cruller first, and the folder that their workers share. */
final class Subjects implements AutoCloseable {
    private final List<Subject> all = new ArrayList<>();
    private final Path scratch = Files.createTempDirectory("cruller-bench-");

    Subjects() throws IOException {}

    List<Subject> all() {
        return all;
    }

    /** @param options for {@code cruller run}, with spaces between them */
    void addCruller(Path launcher, String options) throws IOException {
        List<String> prefix = new ArrayList<>(List.of(launcher.toString(), "run"));
        if (!options.isBlank()) {
            prefix.addAll(List.of(options.strip().split("\\s+", -1)));
        }
        prefix.add("--");
        try {
            all.add(new Subject(prefix, options.strip(), null, scratch));
        } catch (IOException e) {
            throw new IOException(("Cruller " + options).strip() + " did not start: " + e.getMessage(), e);
        }
    }

    /** Adds the platform of an ICD file, unless it has no device or is Cruller itself. */
    void addPeer(Path icdFile, PrintWriter notes) throws IOException {
        Path vendors = Files.createTempDirectory(scratch, "vendors");
        Files.copy(icdFile, vendors.resolve("only.icd"));
        try {
            List<String> prefix = List.of("env", "-u", "OCL_ICD_FILENAMES", "OCL_ICD_VENDORS=" + vendors);
            Subject peer = new Subject(prefix, "", Files.readString(icdFile).strip(), scratch);
            if (peer.name().equals(all.getFirst().name())) {
                peer.close();
            } else {
                all.add(peer);
            }
        } catch (IOException e) {
            notes.println("cruller: leaving out " + icdFile + ": " + e.getMessage());
        }
    }

    @Override
    public void close() throws IOException {
        for (Subject subject : all) {
            subject.close();
        }
        try (Stream<Path> files = Files.walk(scratch)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
