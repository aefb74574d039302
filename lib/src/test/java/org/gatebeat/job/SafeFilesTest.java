package org.gatebeat.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SafeFilesTest {
    @TempDir
    Path folder;

    @Test
    void aFailedWriteLeavesTheOldFileAndNoDraft() throws IOException {
        Path target = Files.writeString(folder.resolve("song"), "old");
        assertThatThrownBy(() -> SafeFiles.write(target, draft -> {
                    Files.writeString(draft, "half");
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("song", "No space left");
        assertThat(target).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("song");
    }

    @Test
    void replacingFollowsLinksAndKeepsPermissions() throws IOException {
        Path real = Files.writeString(folder.resolve("real"), "old");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), real);
        SafeFiles.write(link, draft -> Files.writeString(draft, "new"));
        assertThat(link).isSymbolicLink();
        assertThat(real).hasContent("new");
        assertThat(Files.getPosixFilePermissions(real)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void anInputIsRefusedAsOutputUnderAnyName() throws IOException {
        Path input = Files.writeString(folder.resolve("in"), "x");
        Path alias = Files.createSymbolicLink(folder.resolve("alias"), input);
        assertThatThrownBy(() -> SafeFiles.requireWritable(alias, List.of(input)))
                .hasMessageContaining("overwrite the input");
    }

    @Test
    void onlyOldDraftsOfDeadProcessesAreClearedAway() throws IOException {
        Path abandoned = draft(Integer.MAX_VALUE, Instant.EPOCH);
        Path recent = draft(Integer.MAX_VALUE, Instant.now());
        Path paused = draft(ProcessHandle.current().pid(), Instant.EPOCH);
        SafeFiles.write(folder.resolve("song"), draft -> Files.writeString(draft, "new"));
        assertThat(abandoned).doesNotExist();
        assertThat(List.of(recent, paused)).allMatch(Files::exists);
    }

    private Path draft(long process, Instant written) throws IOException {
        Path draft = Files.createFile(folder.resolve(".gatebeat-" + process + "-" + UUID.randomUUID() + ".part"));
        return Files.setLastModifiedTime(draft, FileTime.from(written));
    }

    @Test
    void foldersAndMissingParentsAreRefused() {
        assertThatThrownBy(() -> SafeFiles.requireWritable(folder, List.of())).hasMessageContaining("folder");
        assertThatThrownBy(() -> SafeFiles.requireWritable(folder.resolve("no/such"), List.of()))
                .hasMessageContaining("no such file or folder");
    }

    @Test
    void aFolderIsCreatedUnlessAFileIsInTheWay() throws IOException {
        assertThat(SafeFiles.requireFolder(folder.resolve("new/deep"))).isEmptyDirectory();
        Path file = Files.createFile(folder.resolve("file"));
        assertThatThrownBy(() -> SafeFiles.requireFolder(file)).hasMessageContaining("a file is in the way");
    }

    @Test
    void aDeviceWithNoEndIsNotRead() {
        Path zeros = Path.of("/dev/zero");
        assertThatThrownBy(() -> SafeFiles.read(zeros, 100)).hasMessageContaining("a device");
    }
}
