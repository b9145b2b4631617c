package org.cruller.cli;

import static org.cruller.intel.gen9.GpuAddress.hex;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.gen9.isa.Assembly;
import org.cruller.backend.gen9.isa.EuDecoder;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.ir.Printer;
import org.cruller.intel.dump.BatchFile;
import org.cruller.intel.dump.BatchSetting;
import org.cruller.intel.dump.Disassembler;
import org.cruller.intel.dump.SavedBatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints saved batches. */
@Command(
        name = "batch",
        description =
                "Decodes batches that --dump-batches saved into commands and fields, with the state they point to.")
final class BatchCommand implements Callable<Integer> {
    @Option(names = "--code", description = "Also show each kernel's code.")
    boolean showsCode;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A saved batch.")
    List<Path> files = List.of();

    @Override
    public Integer call() throws IOException {
        for (Path file : files) {
            SavedBatch batch = BatchFile.read(file);
            StringBuilder text = new StringBuilder(files.size() > 1 ? "# " + file.getFileName() + "\n" : "");
            for (BatchSetting.Listed object : batch.setting().objects()) {
                text.append("object at " + hex(object.address()) + ", " + object.size() + " bytes\n");
            }
            batch.commands(showsCode ? BatchCommand::disassemble : Disassembler.NONE)
                    .forEach(text::append);
            System.out.print(text);
        }
        return ExitCode.OK;
    }

    private static String disassemble(MemorySegment code) {
        if (KernelImage.declaredLength(code) > 0) {
            return Printer.print(KernelImage.read(code));
        }
        try {
            return Assembly.listing(EuDecoder.kernel(code));
        } catch (IsaException e) {
            return "undecodable " + e.getMessage();
        }
    }
}
