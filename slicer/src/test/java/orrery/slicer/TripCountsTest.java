package orrery.slicer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import orrery.slicer.facts.Promises;
import orrery.slicer.source.SourceOptions;
import orrery.testkit.Needs;

/** The counter and the slice, built with a real MPI whose barriers and broadcasts print themselves. */
@Tag(Needs.OUTSIDE)
class TripCountsTest {
    private static final String SHOW_CALLS = """
            subroutine mpi_barrier(comm, code)
              write(*, '(a)') 'MPI barrier'
            end
            subroutine mpi_bcast(k, n, type, root, comm, code)
              write(*, '(a)') 'MPI bcast'
            end
            """;

    @TempDir
    static Path folder = Path.of("");

    private record Run(int status, String output) {
        List<Long> calls() {
            assertThat(status).as(output).isZero();
            return Stream.of("MPI bcast", "MPI barrier")
                    .map(call -> output.lines().filter(call::equals).count())
                    .toList();
        }
    }

    @BeforeAll
    static void build() throws Exception {
        Stream.of("mpif90", "mpirun", "make").forEach(Needs::program);
        Path source = SamplePrograms.resource("converging.f90");
        Slicer.Result slice = Slicer.slice(new Slicer.Request(
                List.of(source),
                SourceOptions.DEFAULT,
                List.of(),
                Promises.NONE,
                false,
                false,
                new Slicer.Trips(true, List.of())));
        Files.createDirectory(folder.resolve("counter"));
        for (String name : slice.files().keySet()) {
            Files.writeString(folder.resolve(name), slice.files().get(name));
        }
        for (String name : slice.counter().keySet()) {
            Files.writeString(
                    folder.resolve("counter").resolve(name), slice.counter().get(name));
        }
        Files.writeString(folder.resolve("show.f90"), SHOW_CALLS);
        Run make = run("export FFLAGS='-O0 -fcheck=all -std=legacy'; gfortran -c show.f90 && mpif90 -o original "
                + source + " show.o" + " && make LDLIBS=show.o && make -C counter");
        assertThat(make.status()).as(make.output()).isZero();
    }

    @BeforeEach
    void forgetCounts() throws IOException {
        Files.deleteIfExists(folder.resolve("trips.txt"));
    }

    private static Run run(String command) throws IOException, InterruptedException {
        Bash ended = Bash.run(folder, command);
        return new Run(ended.status(), ended.output());
    }

    private static Run sliceWith(String counts) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("trips.txt"), counts);
        return run("./slice");
    }

    @Test
    void countsFromTwoRanksGiveTheOriginalsCallsOnThree() throws Exception {
        assertThat(run("mpirun -n 2 counter/counter").status()).isZero();
        assertThat(run("mpirun -n 3 ./slice").calls())
                .isEqualTo(run("mpirun -n 3 ./original").calls())
                .doesNotContain(0L);
        assertThat(run("counter/counter").output()).contains("trips.txt exists");
    }

    @Test
    void countsOnWhichRanksDisagreeServeOnlyAsManyRanks() throws Exception {
        assertThat(run("mpirun -n 2 counter/counter odd").status()).isZero();
        assertThat(run("mpirun -n 2 ./slice odd").calls())
                .isEqualTo(run("mpirun -n 2 ./original odd").calls());
        assertThat(run("./slice odd").output()).contains("converging.f90:21", "was counted rank by rank on 2 ranks");
    }

    @Test
    void aFileOfVersionOneIsReadHoweverItWasSaved() throws Exception {
        String stored = Files.readString(SamplePrograms.resource("trips-1.txt"));
        for (String saved : List.of(
                stored,
                "\ufeff"
                        + stored.strip()
                                .replace("\n", "\r\n")
                                .replace(" ", "\t\u00a0")
                                .toUpperCase(Locale.ROOT))) {
            assertThat(sliceWith(saved).calls()).containsExactly(7L, 3L);
        }
    }

    @Test
    void aLineThatEndsInDotsRepeats() throws Exception {
        assertThat(sliceWith("converging.f90:21 49*no yes ...\nconverging.f90:23 5 ... # mine")
                        .calls())
                .containsExactly(100L, 10L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            converging.f90:21 3*no  | have run out
            converging.f90:23 1     | has no outcomes of converging.f90:21
            converging.f90:22 no    | trips.txt:1: this slice has no test
            converging.f90:21 3xno  | trips.txt:1: expected yes, no or a whole number
            version 2               | reads version 1
            """)
    void aFaultInTheCountsStopsTheSliceWithItsCause(String counts, String cause) throws Exception {
        Run run = sliceWith(counts);
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.output()).contains(cause);
    }

    @Test
    void aDamagedFileGivesARunOrAMessage() throws Exception {
        String stored = Files.readString(SamplePrograms.resource("trips-1.txt")).replaceAll("#.*\n", "")
                + "converging.f90:21 rank 1 of 2 no ...\n";
        Random random = new Random(11);
        for (int i = 0; i < 20; i++) {
            Run run = sliceWith(FuzzTest.mutate(stored, random));
            assertThat(run.status()).as(run.output()).isIn(0, 3);
        }
    }
}
