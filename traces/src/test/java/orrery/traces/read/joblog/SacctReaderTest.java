package orrery.traces.read.joblog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SacctReaderTest {
    static final String TABLE = """
            JobID|JobName|Partition|User|Submit|Eligible|Start|End|Elapsed|Timelimit|State|AllocTRES|NodeList
            7|solve|cpu|ada|2025-01-01T00:00:00|2025-01-01T00:00:00|2025-01-01T00:01:40|2025-01-02T01:01:40|1-01:00:00|2-00:00:00|COMPLETED|billing=64,cpu=64,mem=8G,node=2|n[01-02]
            7.batch|batch|||2025-01-01T00:01:40|2025-01-01T00:01:40|2025-01-01T00:01:40|2025-01-02T01:01:40|1-01:00:00||COMPLETED|cpu=32,mem=4G,node=1|n01
            8_3|train|gpu|bo|2025-01-01T00:00:10|2025-01-01T00:10:00|2025-01-01T00:10:05|2025-01-01T00:20:05|00:10:00|30:00|CANCELLED by 1001|cpu=8,gres/gpu:a100=2,gres/gpu=2,gres/gpumem=80G,node=1|g1
            8_[4-9%2]|train|gpu|bo|2025-01-01T00:00:10|Unknown|Unknown|Unknown|00:00:00|30:00|PENDING||None assigned
            9|gone|cpu|ada|2025-01-01T00:00:20|2025-01-01T00:00:20|None|2025-01-01T00:05:00|00:00:00|UNLIMITED|CANCELLED by 0||None assigned
            10|old|cpu|ada|2025-01-01T00:00:20|2025-01-01T00:00:20|2025-01-01T00:05:00|2025-01-01T00:05:00|00:00:00|01:00:00|CANCELLED by 0||None assigned
            11|again|gpu|cy|2025-01-01T01:00:00|2025-01-01T01:00:00|2025-01-01T01:00:00|2025-01-01T01:00:30|00:00:30|UNLIMITED|REQUEUED|cpu=1,gres/gpu:a100=1,gres/gpu:v100=2,node=1|g1
            11|again|gpu|cy|2025-01-01T01:00:30|2025-01-01T01:02:31|2025-01-01T01:03:00|Unknown|02:00:00|Partition_Limit|RUNNING|cpu=1,gres/gpu=1,node=1|g1
            """;

    @TempDir
    Path folder;

    private JobLog read(String text, JobLogs.Options options) throws IOException {
        return JobLogs.read(Files.writeString(folder.resolve("log.txt"), text), options, done -> {});
    }

    private JobLog read(String text) throws IOException {
        return read(text, JobLogs.Options.DEFAULT);
    }

    private static String rewritten(Function<List<String>, String> row) {
        return TABLE.lines()
                .map(line -> row.apply(new ArrayList<>(List.of(line.split("\\|", -1)))))
                .collect(Collectors.joining("\n"));
    }

    @Test
    void eachRunIsAJobFromWhenItWasEligibleAndEveryOtherRowIsCounted() throws IOException {
        JobLog log = read(TABLE);

        assertThat(log.jobs())
                .extracting(
                        LoggedJob::id,
                        LoggedJob::waited,
                        LoggedJob::run,
                        LoggedJob::limit,
                        LoggedJob::nodes,
                        LoggedJob::cores,
                        LoggedJob::gpus)
                .containsExactly(
                        tuple("7", 100L, 90_000L, 172_800, 2, 64, 0),
                        tuple("8_3", 5L, 600L, 1800, 1, 8, 2),
                        tuple("11", 0L, 30L, 365 * 86_400, 1, 1, 3),
                        tuple("11", 29L, 7200L, 7200, 1, 1, 1));
        assertThat(log.leftOut())
                .isEqualTo(
                        Map.of(JobLog.LeftOut.STEPS, 1L, JobLog.LeftOut.PENDING, 1L, JobLog.LeftOut.NEVER_STARTED, 2L));
        assertThat(log.nodes().count()).isEqualTo(3);
        assertThat(log.warnings()).singleElement().asString().contains("still running");
    }

    static Stream<String> layouts() {
        List<Integer> widths = List.of(-12, 10, 10, 9, 19, 19, 19, 19, 10, 15, 17, 70, 15);
        Function<List<String>, String> fixed = cells -> IntStream.range(0, cells.size())
                .mapToObj(i -> ("%" + widths.get(i) + "s ").formatted(cells.get(i)))
                .collect(Collectors.joining());
        String rule = fixed.apply(
                widths.stream().map(width -> "-".repeat(Math.abs(width))).toList());
        return Stream.of(
                rewritten(cells -> String.join("|", cells) + "|"),
                rewritten(cells -> String.join("^|^", cells)),
                rewritten(cells -> String.join(",", cells)),
                rewritten(cells -> String.join("\t", cells)),
                rewritten(cells -> "\"" + String.join("\";\"", cells) + "\";;").replaceAll("(\\d)T(\\d)", "$1 $2"),
                rewritten(cells -> {
                    Collections.reverse(cells);
                    return String.join("|", cells);
                }),
                rewritten(fixed).replaceFirst("\n", "\n" + rule + "\n"),
                // Slurm pads by bytes.
                rewritten(fixed).replaceFirst("\n", "\n" + rule + "\n").replace(" solve", "s\u00f6lve"),
                "$ sacct -P -o JobID,Submit,Start\n\n" + TABLE.replace("\n", "\r\n"),
                TABLE.replace("|solve|", "|cut -f1 | sort|"),
                TABLE.replace("JobName", "SubmitLine").replace("|solve|", "|sbatch --wrap=a | b\nc\nd|"),
                TABLE.replace("JobID|JobName", "JobName|JobID")
                        .replaceAll("(?m)^(\\d[^|]*)\\|(\\w+)", "\"$2\nagain\"|$1"),
                TABLE + TABLE);
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void everyLayoutGivesTheSameJobs(String text) throws IOException {
        assertThat(read(text).jobs()).isEqualTo(read(TABLE).jobs());
    }

    @Test
    void narrowFixedColumnsAreReadAsFarAsTheyGo() throws IOException {
        JobLog log = read("""
                JobID         Partition              Submit               Start                 End TimelimitR      State      NCPUS AllocNodes  AllocTRES\s
                ------------ ---------- ------------------- ------------------- ------------------- ---------- ---------- ---------- ---------- ----------\s
                12345678_10+ general-c+ 2025-01-01T00:00:00 2025-01-01T00:00:09 2025-01-12T00:00:09      20160 CANCELLED+       3072      1.50K billing=3+\s
                12345678_10+            2025-01-01T00:00:09 2025-01-01T00:00:09 2025-01-12T00:00:09             CANCELLED          2          1 cpu=2,mem+\s
                """);

        assertThat(log.jobs())
                .extracting(LoggedJob::run, LoggedJob::limit, LoggedJob::nodes, LoggedJob::cores)
                .containsExactly(tuple(11 * 86_400L, 14 * 86_400, 1536, 3072));
        assertThat(log.warnings()).singleElement().asString().contains("TRES are cut off");
        assertThat(SacctValues.length(SacctField.TIMELIMIT, "14-12:30:+")).isEqualTo(14 * 86_400 + 45_000);
    }

    @Test
    void aLogOfGpusWhoseCountsAreCutOffIsRefused() {
        assertThatThrownBy(() -> read("""
                        Partition|Submit|Start|End|NCPUS|AllocTRES
                        gpu|2025-01-01T00:00:00|2025-01-01T00:00:09|2025-01-01T01:00:09|8|billing=3+
                        """)).hasMessageContainingAll(":2", "GPUs", "--parsable2");
    }

    @Test
    void aJobThatEndsAsItStartsRanOnlyIfItWasGivenSomething() throws IOException {
        JobLog log = read("""
                Submit|Start|End|State|AllocCPUS
                1735689600|1735689700|1735689700|COMPLETED|4
                1735689600|1735689700|1735689700|CANCELLED by 7|4
                1735689600|1735689700|1735689700|FAILED|0
                """);

        assertThat(log.jobs()).hasSize(1);
        assertThat(log.leftOut()).isEqualTo(Map.of(JobLog.LeftOut.NEVER_STARTED, 2L));
    }

    @Test
    void aTableWithoutTheNeededColumnsIsRefusedWithTheCommandThatGivesThem() {
        assertThatThrownBy(() ->
                        read("JobID|JobName|Partition|Account|AllocCPUS|State|ExitCode\n1|a|b|c|4|COMPLETED|0:0\n"))
                .hasMessageContainingAll("log.txt:1", "no column Submit, and none Start", "sacct --allusers");
        assertThatThrownBy(() -> read(TABLE.substring(TABLE.indexOf('\n')))).hasMessageContaining("sacct --allusers");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '>',
            value = {
                "|00:10:00|30:00|CANCELLED by 1001>''>fields",
                "2025-01-01T00:10:05>2025-02-30T00:10:05>Start",
                "2025-01-01T00:10:05>2024-01-01T00:10:05>before it is submitted",
                "2025-01-01T00:10:05>''>no Start",
                "cpu=8,>cpu=eight,>AllocTRES",
                "|30:00|CANCELLED>|30|CANCELLED>Timelimit"
            })
    void aDamagedRowIsReportedByItsLineAndSkippedOnlyOnRequest(String part, String damage, String cause)
            throws IOException {
        String text = TABLE.replace(part, damage);

        assertThatThrownBy(() -> read(text)).hasMessageContainingAll("log.txt:4:", cause, "--skip-damaged");
        JobLog rest = read(text, new JobLogs.Options(ZoneOffset.UTC, true));
        assertThat(rest.jobs()).hasSize(3);
        assertThat(rest.warnings()).anyMatch(warning -> warning.contains("log.txt:4:"));
    }

    @Test
    void aDelimiterInOneOfSeveralTextsIsGivenToTheOneThatLeavesTheRestInPlace() throws IOException {
        String header = "Submit|Start|ElapsedRaw|NCPUS|SubmitLine|Suspended|TimelimitRaw|WorkDir\n";

        assertThat(read(header + "1735689600|1735689600|5|1|a | b||30|/home\n")
                        .jobs()
                        .get(0)
                        .limit())
                .isEqualTo(1800);
        assertThatThrownBy(() -> read(header + "1735689600|1735689600|5|1|a|b|20|30|/home\n"))
                .hasMessageContaining("more than one");
    }

    @Test
    void aRowThatBreaksOffInItsCommandLineDoesNotSwallowTheNext() {
        String text = TABLE.replace("JobName", "SubmitLine").replaceFirst("(?m)^(8_3\\|tr).*", "$1");

        assertThatThrownBy(() -> read(text)).hasMessageContainingAll("log.txt:4:", "1 row is damaged");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dd/MM/yyyy HH:mm:ss",
                "M/d/yyyy h:mm:ss a",
                "dd.MM.yyyy HH:mm:ss",
                "d MMM yyyy HH:mm:ss",
                "yyyy-MM-dd'T'HH:mm:ss+00:00"
            })
    void datesAreReadInTheOrderThatTheFileShows(String pattern) throws IOException {
        DateTimeFormatter form = DateTimeFormatter.ofPattern(pattern, Locale.US);
        String text = "Submit;Start;ElapsedRaw;NCPUS\n" + form.format(LocalDateTime.of(2025, 1, 2, 0, 30)) + ";"
                + form.format(LocalDateTime.of(2025, 1, 13, 13, 0)) + ";1;1\n";

        assertThat(read(text).jobs().get(0).waited()).isEqualTo(11 * 86_400 + 45_000);
    }

    @Test
    void datesThatCouldBeReadEitherWayAreRefused() {
        assertThatThrownBy(() -> read("Submit;Start;ElapsedRaw;NCPUS\n01/02/2025 10:00;02/02/2025 10:00;1;1\n"))
                .hasMessageContainingAll("log.txt:2", "day or the month");
    }

    @Test
    void aChangeOfTheClocksIsNoticedAndTheZoneMendsIt() throws IOException {
        String text = """
                Submit|Start|End|ElapsedRaw|NCPUS
                2025-03-30T01:00:00|2025-03-30T01:30:00|2025-03-30T03:30:00|3600|1
                2025-03-30T01:50:00|2025-03-30T03:10:00|2025-03-30T03:11:00|60|1
                """;

        assertThat(read(text).warnings()).singleElement().asString().contains("--time-zone");
        JobLog zoned = read(text, new JobLogs.Options(ZoneId.of("Europe/Paris"), false));
        assertThat(zoned.jobs())
                .extracting(LoggedJob::waited, LoggedJob::run)
                .containsExactly(tuple(1800L, 3600L), tuple(1200L, 60L));
        assertThat(zoned.warnings()).isEmpty();
    }

    @Test
    void aListOfNodesIsExpandedWithItsPaddingAndACutOneIsNot() {
        assertThat(NamedNodes.expand("a7,r[1-2]n[09-10,3]"))
                .containsExactly("a7", "r1n09", "r1n10", "r1n3", "r2n09", "r2n10", "r2n3");
        assertThat(NamedNodes.expand("node[01-04,0+")).isEmpty();
        assertThat(NamedNodes.expand("n[0-999999999]")).isEmpty();
    }
}
