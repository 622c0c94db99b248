package orrery.slicer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import orrery.testkit.Needs;

/** A slice that is run among the original's results makes the original's calls, and changes nothing there. */
class OwnFilesTest {
    private static final String SHOW_CALLS = """
            subroutine mpi_bcast(k, n, type, root, comm, code)
              write(*, '(a, i0)') 'MPI bcast ', n
            end
            """;

    private static final String RESULTS =
            "mkdir $0 && cd $0 && echo 3 > input.txt && echo 21 > moved.out && for name in"
                    + " {checked,computed,shared,appended,deleted,unlinked,target}.out fort.15 fort.16; do echo 7 > $name; done";

    private static final String LISTING = "cd results && ls -AR && md5sum *";

    @TempDir
    Path folder = Path.of("");

    private void build(String name, String libraries) throws Exception {
        Stream.of("mpif90", "mpirun", "make").forEach(Needs::program);
        Path source = SamplePrograms.resource("writers/" + name + ".f90");
        for (Map.Entry<String, String> file :
                SamplePrograms.slice(source).files().entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        Files.writeString(folder.resolve("show.f90"), SHOW_CALLS);
        run("export FFLAGS='-O0 -fcheck=all -std=legacy -ffree-line-length-none -I/usr/include' LDLIBS=\"show.o "
                        + libraries + "\"; gfortran -c show.f90 && mpif90 $FFLAGS -o original " + source
                        + " $LDLIBS && make")
                .succeeded();
        run(RESULTS.replace("$0", "results") + "; cd ..; cp -r results fresh").succeeded();
    }

    private Bash run(String command) throws IOException, InterruptedException {
        return Bash.run(folder, command);
    }

    private List<String> calls(String command) throws IOException, InterruptedException {
        return run(command)
                .succeeded()
                .lines()
                .filter(line -> line.startsWith("MPI"))
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"statements", "libraries"})
    @Tag(Needs.OUTSIDE)
    void theOriginalsFilesStayByteForByte(String program) throws Exception {
        boolean linked = program.equals("libraries");
        Needs.require(
                !linked
                        || run("pkg-config --exists pnetcdf netcdf-fortran hdf5")
                                        .status()
                                == 0,
                "PnetCDF, netCDF-Fortran or HDF5 is not installed");
        build(
                program,
                linked
                        ? "$(pkg-config --cflags --libs pnetcdf netcdf-fortran hdf5) -lhdf5_fortran"
                                + " -I$(dirname $(find /usr/lib /usr/include -name pnetcdf.mod -print -quit))"
                        : "");
        String before = run(LISTING).succeeded();
        List<String> expected = calls("cd fresh && mpirun -n 2 ../original");
        assertThat(expected).hasSizeGreaterThan(7);
        assertThat(calls("cd results && mpirun -n 2 ../slice")).isEqualTo(expected);
        assertThat(run(LISTING).succeeded()).isEqualTo(before);
    }

    @Test
    @Tag(Needs.OUTSIDE)
    void whatAKilledRunLeftIsNotReadByTheNext() throws Exception {
        build("statements", "");
        Files.writeString(folder.resolve("die.c"), "int raise(int); void mpi_finalize_(void) { raise(9); }");
        run("mv slice whole && make LDLIBS='show.o die.c' && cd results && ! ../slice")
                .succeeded();
        assertThat(folder.resolve("results/orrery-slice-files")).isNotEmptyDirectory();
        assertThat(calls("cd results && ../whole")).isEqualTo(calls("cd fresh && ../original"));
        assertThat(folder.resolve("results/orrery-slice-files")).doesNotExist();
    }

    @Test
    @Tag(Needs.OUTSIDE)
    void aSliceWithAShellCommandRunsOnlyInAMarkedFolder() throws Exception {
        build("shell", "");
        String before = run(LISTING).succeeded();
        Bash refused = run("cd results && ../slice");
        assertThat(refused.status()).isEqualTo(3);
        assertThat(refused.output()).contains("shell.f90:3", "shell command", "touch slice.here");
        assertThat(run(LISTING).succeeded()).isEqualTo(before);
        assertThat(calls("cd fresh && touch slice.here && ../slice")).containsExactly("MPI bcast 4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            open (1, file='in'); read (1, *) n                                | false | false
            call system('mkdir -p out'); open (1, file='in'); read (1, *) n   | false | false
            call mpi_file_open(0, 'in', mpi_mode_rdonly, 0, n, i)             | false | false
            open (1, file='out', iostat=n)                                    | true  | false
            open (1, file='out', status='new', iostat=n)                      | true  | false
            call mpi_file_open(0, 'in', mode, 0, n, i)                        | true  | false
            call system('mkdir a && rm b'); open (1, file='in'); read (1, *) n | true  | true
            call dump(n)                                                      | true  | true
            character(7) how; open (1, status=how, iostat=n)                  | true  | true
            """)
    void onlyASliceThatMayChangeAFileKeepsCopies(String body, boolean copies, boolean needsMark) throws IOException {
        Slicer.Result slice = SamplePrograms.slice(Files.writeString(
                folder.resolve("p.f90"), "use mpi\n" + body.replace("; ", "\n") + "\ncall mpi_barrier(n, i)\nend\n"));
        assertThat(slice.files().containsKey("orrery_files.f90")).isEqualTo(copies);
        assertThat(slice.warnings().toString().contains("touch slice.here")).isEqualTo(needsMark);
    }
}
