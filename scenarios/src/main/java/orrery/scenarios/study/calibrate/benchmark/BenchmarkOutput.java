package orrery.scenarios.study.calibrate.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import orrery.core.input.InputException;
import orrery.core.input.InputFiles;
import orrery.core.input.TextLines;
import orrery.scenarios.study.calibrate.sheet.Sheet;

/**
 * The benchmarks in some files, among whatever else a job wrote there.
 *
 * @param runs in the order printed
 * @param others the titles of tables that can't be fitted
 */
public record BenchmarkOutput(List<BenchmarkRun> runs, List<String> others, List<String> warnings) {
    /** What {@code srun --label}, {@code mpirun --tag-output} or {@code mpiexec -prepend-rank} put before a line. */
    private static final Pattern RANK_LABEL = Pattern.compile("^(\\d+:|\\[\\d+,\\d+]<stdout>:|\\[\\d+])\\s*");

    /** What a log that was copied from a terminal has around its coloured parts. */
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+[mK]");

    private static final Pattern ROW = Pattern.compile("\\d{1,15}([\\s;].*)?");

    /**
     * Reads the files as one.
     *
     * @throws InputException if a file is empty, or a row is damaged
     */
    public static BenchmarkOutput read(List<Path> files) {
        Findings findings = new Findings();
        for (Path file : files) {
            int before = findings.runs.size();
            try {
                if (!readPrinted(file, findings)) {
                    Sheet.read(file, TimingSheet::marks).ifPresent(sheet -> new TimingSheet(sheet).read(findings));
                }
            } catch (InputException e) {
                findings.problems.addAll(e);
            }
            if (findings.runs.size() == before) {
                findings.warnings.add(file + " is not used: it holds no benchmark that can be fitted");
            }
        }
        findings.problems.throwIfAny();
        return new BenchmarkOutput(
                List.copyOf(findings.runs), List.copyOf(findings.others), List.copyOf(findings.warnings));
    }

    /** Returns whether any line was a benchmark's. */
    private static boolean readPrinted(Path file, Findings findings) {
        List<BenchmarkSuite> dialects = List.of(new OsuDialect(), new ImbDialect(), new NcclDialect());
        BenchmarkSuite.RowReader open = BenchmarkSuite.RowReader.NONE;
        List<PrintedRow> rows = new ArrayList<>();
        BenchmarkLayout launch = null;
        boolean recognised = false;
        try (TextLines lines = InputFiles.lines(file)) {
            for (String line = lines.next(); line != null; line = lines.next()) {
                String plain = COLOUR.matcher(line).replaceAll("").strip();
                String text = RANK_LABEL.matcher(plain).replaceFirst("");
                if (ROW.matcher(text).matches()) {
                    if (!open.equals(BenchmarkSuite.RowReader.NONE)) {
                        rows.add(new PrintedRow(List.of(text.split("[\\s;]+", -1)), lines.location()));
                    }
                    continue;
                }
                Optional<BenchmarkSuite.RowReader> next = Optional.empty();
                for (BenchmarkSuite dialect : dialects) {
                    BenchmarkSuite.RowReader reader = dialect.hear(text, lines.location());
                    next = next.or(() -> Optional.ofNullable(reader));
                }
                recognised |= next.isPresent();
                boolean launches = LaunchLine.is(text);
                if (next.isPresent() || launches) {
                    open.read(rows, launch, findings);
                    open = next.orElse(BenchmarkSuite.RowReader.NONE);
                    rows = new ArrayList<>();
                    launch = launches ? LaunchLine.layout(text) : launch;
                }
            }
        }
        open.read(rows, launch, findings);
        return recognised;
    }
}
