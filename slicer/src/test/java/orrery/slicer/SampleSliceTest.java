package orrery.slicer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import orrery.slicer.facts.Promises;
import orrery.slicer.live.Slice;
import orrery.slicer.output.Chain;
import orrery.slicer.output.Savings;
import orrery.slicer.source.SourceOptions;
import orrery.testkit.Needs;

/** Each sample holds one kind of trap. A name that starts with {@code dead} must not survive slicing. */
class SampleSliceTest {
    @ParameterizedTest
    @MethodSource("orrery.slicer.SamplePrograms#samples")
    void theComputationIsDeleted(Path sample) throws IOException {
        assertThat(Files.readString(sample)).contains("dead");
        assertThat(SamplePrograms.text(SamplePrograms.slice(sample)))
                .doesNotContain("dead")
                .contains("call mpi_finalize");
    }

    @ParameterizedTest
    @MethodSource("orrery.slicer.SamplePrograms#samples")
    @Tag(Needs.OUTSIDE)
    void theSliceMakesTheOriginalsCalls(Path sample, @TempDir Path folder) throws Exception {
        SamplePrograms.buildLoopback(folder);
        List<String> expected = SamplePrograms.calls(sample, folder);
        assertThat(expected).hasSizeGreaterThan(3).endsWith(" MPI finalize");
        assertThat(SamplePrograms.calls(SamplePrograms.outputOfSlice(SamplePrograms.slice(sample), folder)))
                .isEqualTo(expected);
    }

    @Test
    @Tag(Needs.OUTSIDE)
    void aSliceStopsWhenItsAssumptionIsFalse(@TempDir Path folder) throws Exception {
        SamplePrograms.buildLoopback(folder);
        Path source = Files.writeString(
                folder.resolve("positive.f"),
                Files.readString(SamplePrograms.resource("programs/exit-test.f"))
                        .replace("= -4", "= 4"));
        assertThat(SamplePrograms.outputOfSlice(SamplePrograms.slice(source), folder))
                .contains("This slice assumes epsi < 0, which is false at positive.f:17")
                .doesNotContain(" MPI finalize");
    }

    @Test
    void theChainLeadsFromAnMpiCallThroughTheExitTestToTheArray() {
        Slice slice = SamplePrograms.slice(
                        SamplePrograms.resource("programs/exit-test.f"), SourceOptions.DEFAULT, List.of())
                .slice();
        List<Chain.Step> steps = Chain.of(
                        Chain.variablesNamed("conv:deadv", slice).get(0), slice)
                .orElseThrow()
                .steps();
        assertThat(steps).extracting(step -> step.place().line()).containsExactly(15, 17, 15, 14, 13);
        assertThat(steps.get(1).condition()).isTrue();
    }

    @Test
    void likeCollectivesMatchEachOtherUnlessTheyAreSaidToBeAligned(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(
                folder.resolve("p.f90"),
                Files.readString(SamplePrograms.resource("programs/shared-wrapper.f90"))
                        .replace("call put(fixups, 1, 3)", "call total(fixups)"));
        Slicer.Result cautious = SamplePrograms.slice(source);
        assertThat(SamplePrograms.text(cautious)).contains("deadflags");
        assertThat(cautious.warnings().toString()).contains("--aligned-collectives");
        assertThat(SamplePrograms.text(Slicer.slice(new Slicer.Request(
                        List.of(source),
                        SourceOptions.DEFAULT,
                        List.of(),
                        Promises.NONE,
                        true,
                        false,
                        Slicer.Trips.NONE))))
                .contains("cells = 6")
                .doesNotContain("deadflags");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.bin | write (10) n; close (10); call mpi_file_read(f, m, 1, mpi_integer, s, i) | true
            b.bin | write (10) n; close (10); call mpi_file_read(f, m, 1, mpi_integer, s, i) | false
            a.bin | call mpi_file_write(f, n, 1, mpi_integer, s, i); read (10) m             | true
            b.bin | call mpi_file_write(f, n, 1, mpi_integer, s, i); read (10) m             | false
            a.bin | read (10) m; call mpi_file_write(f, n, 1, mpi_integer, s, i)             | false
            """)
    void aValueIsFollowedThroughAFileThatMpiAndFortranShare(
            String name, String body, boolean live, @TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("p.f90"), """
                use mpi
                n = 42
                open (10, file='a.bin', access='stream')
                call mpi_file_open(mpi_comm_self, '%s', mpi_mode_rdwr, mpi_info_null, f, i)
                %s
                call mpi_barrier(m, i)
                end
                """.formatted(name, body));

        assertThat(SamplePrograms.text(SamplePrograms.slice(source)).contains("n = 42"))
                .isEqualTo(live);
    }

    @Test
    void aNegativeTagIsTheWildcard(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("p.f90"), """
                use mpi
                integer, parameter :: any = -1
                integer :: status(mpi_status_size)
                n = 42
                call mpi_send(n, 1, mpi_integer, 0, 5, mpi_comm_world, ierr)
                call mpi_recv(m, 1, mpi_integer, 0, any, mpi_comm_world, status, ierr)
                if (m > 0) call mpi_barrier(mpi_comm_world, ierr)
                end
                """);
        assertThat(SamplePrograms.text(SamplePrograms.slice(source))).contains("n = 42");
    }

    @Test
    void memoryIsCountedBeforeAndAfter() throws IOException {
        Savings savings = SamplePrograms.slice(SamplePrograms.resource("programs/exit-test.f"))
                .savings();
        assertThat(savings.fixedBytes()).isEqualTo(new Savings.Change(2 * 5000 * 8 + 3 * 8 + 3 * 4, 3 * 8 + 2 * 4));
    }
}
