package org.cruller.intel.dump;

import static org.cruller.intel.dump.SavedBatch.PAGE_BYTES;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * The format of a saved batch. Numbers are big-endian, and addresses the GPU's.
 *
 * <pre>
 * magic "CRLB", version      u32 each
 * start                      u64
 * heaps                      5 x u64: the surface, dynamic, indirect and instruction bases, the descriptors' offset
 * objects                    a u32 count, then each: address u64, size u64
 * pages                      a u32 count, then each: address u64, 4096 bytes
 * CRC-32 of all the above    u32
 * </pre>
 */
public final class BatchFile {
    private static final int MAGIC = 0x43524c42;
    private static final int VERSION = 1;

    private BatchFile() {}

    public static void write(SavedBatch batch, OutputStream file) throws IOException {
        CRC32 checksum = new CRC32();
        DataOutputStream out = new DataOutputStream(new CheckedOutputStream(new BufferedOutputStream(file), checksum));
        out.writeInt(MAGIC);
        out.writeInt(VERSION);
        out.writeLong(batch.setting.start());
        BatchSetting.Heaps heaps = batch.setting.heaps();
        out.writeLong(heaps.surface());
        out.writeLong(heaps.dynamic());
        out.writeLong(heaps.indirect());
        out.writeLong(heaps.instruction());
        out.writeLong(heaps.descriptorsOffset());
        out.writeInt(batch.setting.objects().size());
        for (BatchSetting.Listed object : batch.setting.objects()) {
            out.writeLong(object.address());
            out.writeLong(object.size());
        }
        out.writeInt(batch.pages.size());
        for (Map.Entry<Long, byte[]> page : batch.pages.entrySet()) {
            out.writeLong(page.getKey());
            out.write(page.getValue());
        }
        out.writeInt((int) checksum.getValue());
        out.flush();
    }

    /** A failure's message names the file and what is wrong with it. */
    public static SavedBatch read(Path file) throws IOException {
        CRC32 checksum = new CRC32();
        try (DataInputStream in = new DataInputStream(
                new CheckedInputStream(new BufferedInputStream(new FileInputStream(file.toFile())), checksum))) {
            if (in.readInt() != MAGIC) {
                throw new IOException(file + " is not a batch that --dump-batches saved");
            }
            int version = in.readInt();
            if (version != VERSION) {
                throw new IOException(file + " has format " + version + ", and this release reads format " + VERSION);
            }
            SavedBatch batch = new SavedBatch(readSetting(in), readPages(in));
            if ((int) checksum.getValue() != in.readInt()) {
                throw new IOException(file + " is damaged: its checksum is wrong");
            }
            return batch;
        } catch (EOFException e) {
            throw new IOException(file + " is cut short", e);
        }
    }

    private static BatchSetting readSetting(DataInputStream in) throws IOException {
        long start = in.readLong();
        BatchSetting.Heaps heaps =
                new BatchSetting.Heaps(in.readLong(), in.readLong(), in.readLong(), in.readLong(), in.readLong());
        List<BatchSetting.Listed> objects = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            objects.add(new BatchSetting.Listed(in.readLong(), in.readLong()));
        }
        return new BatchSetting(start, heaps, objects);
    }

    private static NavigableMap<Long, byte[]> readPages(DataInputStream in) throws IOException {
        NavigableMap<Long, byte[]> pages = new TreeMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            byte[] page = new byte[PAGE_BYTES];
            pages.put(in.readLong(), page);
            in.readFully(page);
        }
        return pages;
    }
}
