package org.cruller.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Times Cruller beside the other installed platforms. */
@Command(
        name = "bench",
        description = "Times Cruller beside every installed OpenCL platform, and checks that their results agree.",
        subcommands = {JavaCommand.class, LinesCommand.class, OverheadCommand.class})
@SuppressWarnings("NullAway.Init")
public final class BenchCommand implements Callable<Integer> {
    private enum Part {
        KERNELS,
        CALLS
    }

    @Parameters(
            paramLabel = "WORKLOAD",
            description = "Workload files, or folders of them. Default: all that come with Cruller.")
    private List<Path> workloads = List.of();

    @Option(names = "--only", paramLabel = "PART", description = "kernels or calls.")
    private List<Part> parts = List.of(Part.values());

    @Option(
            names = "--vendors",
            paramLabel = "PATH",
            description = "An ICD file or a folder of them, in place of the loader's own. May be repeated.")
    private List<Path> vendors = List.of();

    @Option(names = "--no-peers", description = "Measures Cruller alone.")
    private boolean noPeers;

    @Option(
            names = "--with",
            paramLabel = "OPTIONS",
            description = "Adds a column for Cruller with these options of run, as in --with=--perf. May be repeated.")
    private List<String> variants = List.of();

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Each time is the best median of this many rounds. Default: 2.")
    private int rounds = 2;

    @Spec
    private CommandSpec spec;

    /** For picocli. */
    public BenchCommand() {}

    @Override
    public Integer call() throws IOException {
        if (rounds < 1) {
            throw new ParameterException(spec.commandLine(), "--rounds must be at least 1, not " + rounds);
        }
        PrintWriter notes = spec.commandLine().getErr();
        Path launcher = Path.of(System.getProperty("cruller.launcher"));
        Map<Path, Workload> kernels = new LinkedHashMap<>();
        if (parts.contains(Part.KERNELS)) {
            for (Path file : find(
                    workloads.isEmpty() ? List.of(launcher.resolveSibling("tools/bench/workloads")) : workloads,
                    ".cl")) {
                kernels.put(file, WorkloadFile.read(file));
            }
        }
        try (Subjects subjects = new Subjects()) {
            subjects.addCruller(launcher, "");
            for (String options : variants) {
                subjects.addCruller(launcher, options);
            }
            for (Path icdFile : icdFiles()) {
                subjects.addPeer(icdFile, notes);
            }
            if (subjects.all().size() == 1) {
                notes.println("cruller: there is no other platform, so results are not checked");
            }
            Comparison comparison = new Comparison(subjects.all());
            measure(comparison, kernels, notes);
            spec.commandLine().getOut().append(comparison.tables()).flush();
            comparison.problems().forEach(problem -> notes.println("cruller: " + problem));
            return comparison.hasFailed() ? ExitCode.SOFTWARE : ExitCode.OK;
        }
    }

    private void measure(Comparison comparison, Map<Path, Workload> kernels, PrintWriter notes) {
        Map<String, Runnable> rows = new LinkedHashMap<>();
        kernels.forEach((file, workload) -> {
            String name = file.getFileName().toString().replaceFirst("\\.cl$", "");
            String row = (rows.containsKey(name) ? file.toString() : name).replaceAll("\\p{Cc}", " ");
            rows.put(row, () -> comparison.measure(row, file, workload));
        });
        if (parts.contains(Part.CALLS)) {
            for (HostCall call : HostCall.values()) {
                rows.put(call.label, () -> comparison.measure(call));
            }
        }
        long done = 0;
        for (int round = 0; round < rounds; round++) {
            for (Map.Entry<String, Runnable> row : rows.entrySet()) {
                notes.println("[" + ++done + "/" + (long) rounds * rows.size() + "] " + row.getKey());
                row.getValue().run();
            }
        }
    }

    private List<Path> icdFiles() throws IOException {
        if (noPeers || !vendors.isEmpty()) {
            return noPeers ? List.of() : find(vendors, ".icd");
        }
        Path usual = Path.of(System.getenv().getOrDefault("OCL_ICD_VENDORS", "/etc/OpenCL/vendors"));
        return Files.exists(usual) ? filesIn(usual, ".icd") : List.of();
    }

    private static List<Path> find(List<Path> places, String ending) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path place : places) {
            List<Path> found = Files.exists(place) ? filesIn(place, ending) : List.of();
            if (found.isEmpty()) {
                throw new IOException("there is no " + ending + " file at " + place);
            }
            files.addAll(found);
        }
        return files;
    }

    private static List<Path> filesIn(Path place, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(place, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> file.equals(place) || file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }
}
