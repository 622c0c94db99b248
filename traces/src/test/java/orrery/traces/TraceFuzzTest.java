package orrery.traces;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import orrery.core.input.InputException;
import orrery.models.rank.JobFailure;
import orrery.traces.read.TraceFormats;

/** A damaged trace gives a prediction, a failed job or a located error. {@code -Dorrery.fuzz=N} tries more cases. */
class TraceFuzzTest {
    private static final int CASES = Integer.getInteger("orrery.fuzz", 400);
    private static final List<String> TOKENS = List.of(
            "-1",
            "0",
            "1",
            "2",
            "-333",
            "-444",
            "-555",
            "-666",
            "99999999999",
            "1e400",
            "1e18",
            "2147483648",
            ".",
            "#",
            " ",
            "\n",
            "\r",
            "wait",
            "init",
            "finalize",
            "end",
            "site",
            "comm",
            "node",
            "spun",
            "IO -",
            "\u00a0",
            "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0");

    @TempDir
    Path folder;

    @ParameterizedTest
    @Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @ValueSource(
            strings = {
                "ti/one-file",
                "ti/indexed",
                "recorded/version-1",
                "recorded/version-2",
                "otf2/traps",
                "otf2/access"
            })
    void aMutatedTraceNeverCrashesTheReaderOrTheEngine(String sample) throws IOException {
        Path trace = Samples.copy(sample, folder);
        assertThat(Replay.time(trace)).isPositive();
        List<Path> files;
        try (Stream<Path> tree = Files.walk(trace)) {
            files = tree.filter(Files::isRegularFile).sorted().toList();
        }
        int refused = 0;
        for (int seed = 0; seed < CASES; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            Path file = files.get(random.nextInt(files.size()));
            byte[] original = Files.readAllBytes(file);
            Files.write(file, mutate(original, random, sample.startsWith("otf2")));
            try {
                TraceFormats.info(trace);
                Replay.time(trace);
            } catch (InputException e) {
                refused++;
                assertThat(e.problems())
                        .as("seed %d", seed)
                        .allMatch(problem -> !problem.location().file().isEmpty()
                                || problem.cause().contains("106 days"));
            } catch (JobFailure e) {
                refused++;
            } catch (RuntimeException e) {
                throw new AssertionError("seed " + seed + " in " + file.getFileName(), e);
            }
            Files.write(file, original);
        }
        assertThat(refused).as("the mutations reach the reader").isGreaterThan(CASES / 4);
    }

    private static byte[] mutate(byte[] original, SplittableRandom random, boolean binary) {
        StringBuilder text = new StringBuilder(new String(original, StandardCharsets.ISO_8859_1));
        for (int edits = 1 + random.nextInt(2); edits > 0 && !text.isEmpty(); edits--) {
            int at = random.nextInt(text.length());
            int end = Math.min(text.length(), at + 1 + random.nextInt(30));
            switch (random.nextInt(8)) {
                case 0 -> text.delete(at, end);
                case 1 -> text.insert(random.nextInt(text.length()), text.substring(at, end));
                case 2 -> text.setCharAt(at, (char) random.nextInt(256));
                case 3 -> text.setLength(at);
                default ->
                    text.replace(
                            at,
                            at + 1,
                            binary
                                    ? String.valueOf((char) (random.nextInt(10) - 1 & 0xff))
                                    : TOKENS.get(random.nextInt(TOKENS.size())));
            }
        }
        return text.toString().getBytes(StandardCharsets.ISO_8859_1);
    }
}
