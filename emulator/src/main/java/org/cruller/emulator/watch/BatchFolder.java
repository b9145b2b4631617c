package org.cruller.emulator.watch;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.function.Consumer;
import org.cruller.intel.dump.BatchFile;
import org.cruller.intel.dump.SavedBatch;

/** Saves batches in numbered files. It skips the numbers that are taken, so runs and processes can share a folder. */
public final class BatchFolder implements Consumer<SavedBatch> {
    private final File folder;
    private long number;
    private boolean hasFailed;

    public BatchFolder(File folder) throws IOException {
        this.folder = folder;
        if (!(folder.mkdirs() || folder.isDirectory()) || !folder.canWrite()) {
            throw new IOException(folder + " is no folder that can be written to");
        }
    }

    @Override
    public synchronized void accept(SavedBatch batch) {
        if (hasFailed) {
            return;
        }
        try (OutputStream file = new FileOutputStream(createNext())) {
            BatchFile.write(batch, file);
        } catch (IOException e) {
            hasFailed = true;
            System.err.println("cruller: no more batches are saved in " + folder + ": " + e.getMessage());
        }
    }

    private File createNext() throws IOException {
        while (true) {
            File file = new File(folder, String.format(Locale.ROOT, "%06d.batch", ++number));
            if (file.createNewFile()) {
                return file;
            }
        }
    }
}
