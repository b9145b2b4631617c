package org.cruller.backend.cache;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The folder of one user's entries. They are code that we load, so no one else may enter it.
 *
 * @param identity the device and inode that were found to be private
 */
record PrivateFolder(Path path, int user, Object identity) {
    private static final int FOLDER_OF_OWNER_ALONE = 0040700;
    private static final int KIND_AND_PERMISSIONS = 0170777;
    private static final int WRITABLE_BY_OTHERS = 0022;
    private static final int STICKY = 01000;
    private static final int SUPERUSER = 0;

    /** Makes it if need be. Throws if what is there is a link, another user's, or open to others. */
    static PrivateFolder under(Path root) throws IOException {
        int user = (Integer) Files.getAttribute(Path.of("/proc/self"), "unix:uid");
        Path folder = root.resolve("user-" + user);
        if (!Files.exists(folder)) {
            Files.createDirectories(root);
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        Status status = Status.of(folder);
        if ((status.mode & KIND_AND_PERMISSIONS) != FOLDER_OF_OWNER_ALONE || status.owner != user) {
            throw new IOException(folder + " is not private to this user");
        }
        return new PrivateFolder(folder, user, status.identity);
    }

    /** Reads a plain file of this very folder, also if another has meanwhile been put in the folder's place. */
    byte[] read(String name, long mostBytes) throws IOException {
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(path)) {
            SecureDirectoryStream<Path> opened = (SecureDirectoryStream<Path>) stream;
            Path file = Path.of(name);
            BasicFileAttributes folder =
                    opened.getFileAttributeView(BasicFileAttributeView.class).readAttributes();
            BasicFileAttributes entry = opened.getFileAttributeView(file, BasicFileAttributeView.class, NOFOLLOW_LINKS)
                    .readAttributes();
            if (!identity.equals(folder.fileKey()) || !entry.isRegularFile() || entry.size() > mostBytes) {
                throw new IOException(path.resolve(name) + " is not an entry");
            }
            try (SeekableByteChannel in = opened.newByteChannel(file, Set.of(READ))) {
                ByteBuffer bytes = ByteBuffer.allocate((int) entry.size());
                while (in.read(bytes) > 0) {}
                return bytes.array();
            }
        }
    }

    /** A path that will still lead into this folder when it is opened. Null if another user could divert it. */
    @Nullable
    Path trustedPath(String name) {
        try {
            Path real = path.toRealPath();
            for (Path above = real.getParent(); above != null; above = above.getParent()) {
                Status status = Status.of(above);
                if ((status.owner != user && status.owner != SUPERUSER)
                        || ((status.mode & WRITABLE_BY_OTHERS) != 0 && (status.mode & STICKY) == 0)) {
                    return null;
                }
            }
            return Status.of(real).identity.equals(identity) ? real.resolve(name) : null;
        } catch (IOException e) {
            return null;
        }
    }

    /** The answers of one {@code lstat}. */
    private record Status(int mode, int owner, Object identity) {
        static Status of(Path path) throws IOException {
            Map<String, Object> all = Files.readAttributes(path, "unix:mode,uid,fileKey", NOFOLLOW_LINKS);
            return new Status(
                    (Integer) requireNonNull(all.get("mode")),
                    (Integer) requireNonNull(all.get("uid")),
                    requireNonNull(all.get("fileKey")));
        }
    }
}
