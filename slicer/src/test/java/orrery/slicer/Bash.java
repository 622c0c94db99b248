package orrery.slicer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** How a shell command ended, in which {@code mpirun} may be used by any user and for any number of ranks. */
record Bash(int status, String output) {
    static Bash run(Path folder, String command) throws IOException, InterruptedException {
        ProcessBuilder shell = new ProcessBuilder("bash", "-c", command.replace("mpirun", "mpirun --oversubscribe"));
        shell.environment().putAll(Map.of("OMPI_ALLOW_RUN_AS_ROOT", "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"));
        Path log = folder.resolve("log");
        Process process = shell.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        boolean ended = process.waitFor(3, TimeUnit.MINUTES);
        process.destroy();
        assertThat(ended).as(command).isTrue();
        return new Bash(process.exitValue(), Files.readString(log, StandardCharsets.ISO_8859_1));
    }

    /** The output of a command that must have succeeded. */
    String succeeded() {
        assertThat(status).as(output).isZero();
        return output;
    }
}
