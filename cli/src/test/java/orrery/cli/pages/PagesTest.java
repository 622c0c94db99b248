package orrery.cli.pages;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import orrery.cli.pages.Browser.Make;
import orrery.testkit.Needs;

/** The rules that every command's page keeps. With ORRERY_PICTURES set to a folder, it leaves pictures of them all there. */
@Tag(Needs.OUTSIDE)
@Execution(ExecutionMode.SAME_THREAD)
class PagesTest {
    private static final String SCRIPT = "</script><script>document.title='run'</script>";
    private static final String SHARING = "ROOT/scenarios/examples/gpu-sharing.yaml";
    private static final String PLAN =
            "plan ROOT/scenarios/examples/deadline.yaml --minimize cost --deadline 30min --replications 3";
    private static final String CHECK = "check TMP/odd.yaml TMP/bad.yaml --baseline TMP/none.yaml --update";
    private static final String LONG = "sweep TMP/odd.yaml --vary work=150..1";
    private static final List<String> COMMANDS = List.of(
            "run " + SHARING + " --per-rank",
            "sweep " + SHARING,
            PLAN,
            CHECK,
            LONG,
            "split ROOT/scenarios/papers/bigdft-node.yaml --set gpu_sharing=first_rank --set job.ranks=4",
            "reproduce gpus",
            "queue ROOT/scenarios/examples/centre/jobs.txt --nodes +20%",
            "procure TMP/offers.yaml",
            "diff ROOT/scenarios/examples/starter.yaml --set nodes=8 --set cluster.network.link_bandwidth=25Gb/s",
            "calibrate machine TMP/machine.yaml --measurements TMP/osu.txt -o TMP/machine-fit.yaml",
            "calibrate network TMP/osu.txt -o TMP/network.yaml",
            "calibrate scenario TMP/odd.yaml --fit work --restarts 0 --measurements TMP/times.csv -o TMP/fit.yaml");

    /** Scrolls each table through its width, and lists the cells that show in part and the rows that lose their names. */
    private static final String CUT_OR_NAMELESS = """
            (() => {
              const faults = [];
              for (const box of all('.scroll')) {
                if (box.scrollLeft > 0) faults.push(`${box.ariaLabel}: opens scrolled`);
                for (let left = 0; left <= box.scrollWidth - box.clientWidth + 36; left += 37) {
                  box.scrollLeft = left;
                  box.dispatchEvent(new Event('scroll'));
                  const edge = box.getBoundingClientRect();
                  const row = box.querySelector('tbody tr');
                  if (!row) continue;
                  if (row.cells[0].getBoundingClientRect().left < edge.left - 1) faults.push(`${box.ariaLabel}: nameless`);
                  const names = all('.part-of-name', row);
                  if (names.length === 2 && names[1].getBoundingClientRect().left < names[0].getBoundingClientRect().right - 1) faults.push(`${box.ariaLabel}: half its name`);
                  const covered = Math.max(edge.left, ...all('.pinned', row).map(cell => cell.getBoundingClientRect().right));
                  for (const cell of all('td:not(.pinned)', box).slice(0, 100)) {
                    const range = document.createRange();
                    range.selectNodeContents(cell);
                    const text = range.getBoundingClientRect();
                    const crosses = [covered, edge.right].some(x => text.left < x - 1 && text.right > x + 1);
                    if (crosses && getComputedStyle(cell).color !== 'rgba(0, 0, 0, 0)') faults.push(`${box.ariaLabel}: ${cell.innerText}`);
                  }
                }
                if (box.scrollWidth > box.clientWidth + 1 && !box.previousElementSibling.innerText) faults.push(`${box.ariaLabel}: no sign`);
                box.scrollLeft = 0;
              }
              return faults;
            })()""";

    /** A4's width and the page's margin, in points. */
    private static final double RIGHT_EDGE = 595.3 - 28;

    @RegisterExtension
    static final Browsers BROWSERS = new Browsers();

    @BeforeAll
    static void writeScenarios() {
        BROWSERS.write("odd.yaml", """
                name: "%1$s"
                parameters: {work: 1}
                cluster: {nodes: 1}
                job: {ranks: 1}
                workload:
                  steps:
                    - {phase: "%1$s", steps: [compute: work * 50 ms]}
                    - {phase: brief, steps: [compute: 125 us]}
                    - {phase: long, steps: [compute: 1 s]}
                """.formatted(SCRIPT));
        BROWSERS.write("offers.yaml", BROWSERS.run("procure --example").out());
        BROWSERS.write(
                "osu.txt",
                "# OSU MPI Latency Test v7.0\n# Size Latency (us)\n0 2.0\n64 2.1\n1024 2.3\n16384 4.1\n262144 28\n1048576 107\n4194304 421\n");
        BROWSERS.write("times.csv", "time\n1.5\n1.52\n1.49\n");
        BROWSERS.write("machine.yaml", "cluster: {nodes: 2, node: {cores: 4}, network: {preset: infiniband-edr}}\n");
        BROWSERS.write("bad.yaml", "cluster: {nodez: 1}\n");
    }

    static Stream<Arguments> pages() {
        return Stream.of(Make.values()).flatMap(make -> COMMANDS.stream().map(command -> Arguments.of(make, command)));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void aPageFitsAScreenAPhoneAndPaperAndHidesNothingWithoutASign(Make make, String command) throws Exception {
        String pictures = System.getenv("ORRERY_PICTURES");
        Path folder = pictures == null ? BROWSERS.scratch() : Path.of(pictures);
        String name = make + "-" + COMMANDS.indexOf(command) + "-" + command.substring(0, command.indexOf(' '));
        for (int width : new int[] {390, 1280}) {
            Browser browser = BROWSERS.open(make, command, width);
            if (pictures != null) {
                browser.photograph(folder.resolve(name + "-" + width + ".png"));
            }
            assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt())
                    .isLessThanOrEqualTo(width);
            assertThat(browser.evaluate("all('.scroll').filter(box => box.scrollHeight > box.clientHeight + 1).length")
                            .asInt())
                    .as("boxes that hide rows")
                    .isZero();
            assertThat(browser.evaluate(CUT_OR_NAMELESS)).isEmpty();
            // A plot is drawn at twice its size, with text of 13 pixels.
            assertThat(browser.evaluate("all('img').map(image => 26 * image.clientWidth / image.naturalWidth)"))
                    .allMatch(textPixels -> textPixels.asDouble() >= 10);
            if (width == 1280) {
                Path pdf = browser.print(folder.resolve(name + ".pdf"));
                assertThat(Pattern.compile("xMax=\"([\\d.]+)\"")
                                .matcher(textOf(pdf, "-bbox"))
                                .results()
                                .map(word -> Double.valueOf(word.group(1))))
                        .isNotEmpty()
                        .allMatch(right -> right <= RIGHT_EDGE);
                // What lies beyond the sheet is in no PDF, so the last cell of each table must be found.
                String printed = textOf(pdf, "-raw").replaceAll("\\s", "");
                assertThat(browser.evaluate(
                                "all('tbody tr:last-child td.number:last-child').map(cell => cell.textContent)"))
                        .allMatch(cell -> printed.contains(cell.asText().replaceAll("\\s", "")));
            }
        }
    }

    private static String textOf(Path pdf, String option) throws IOException {
        Process reader = new ProcessBuilder(Needs.program("pdftotext").toString(), option, pdf.toString(), "-").start();
        return new String(reader.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    @ParameterizedTest
    @EnumSource
    void aLongTableCountsItsFoldedRowsShowsItsBestAndPrintsWholeUnderRepeatedHeadings(Make make) throws Exception {
        Browser browser = BROWSERS.open(make, LONG, 1280);
        assertThat(browser.text("tbody tr").lines()).hasSize(41);
        assertThat(browser.text("tr.best")).startsWith("1\t");
        assertThat(browser.text(".unfold")).isEqualTo("Show 109 more rows");

        List<String> sheets = Stream.of(textOf(browser.print(BROWSERS.scratch().resolve("long.pdf")), "-layout")
                        .split("\f", -1))
                .filter(sheet -> sheet.contains("Node-hours")
                        || Pattern.compile("\\d\\.\\d\\dx").matcher(sheet).find())
                .toList();
        assertThat(sheets)
                .hasSizeGreaterThan(1)
                .allSatisfy(
                        sheet -> assertThat(sheet).containsPattern("(?s)Points\\s+work.*Node-hours.*\\d\\.\\d\\dx"));
        assertThat(Pattern.compile("\\d\\.\\d\\dx")
                        .matcher(String.join("", sheets))
                        .results())
                .hasSize(150);

        browser.click(".unfold");
        assertThat(browser.text("tbody tr").lines()).hasSize(150);
    }

    @ParameterizedTest
    @EnumSource
    void namesStayTextAndTablesSortByValue(Make make) throws Exception {
        Browser browser = BROWSERS.open(make, "run TMP/odd.yaml", 1280);
        assertThat(browser.evaluate("document.title").asText()).isEqualTo(SCRIPT + " - Orrery");
        assertThat(browser.text("#table-phases tbody td:first-child")).startsWith(SCRIPT);
        browser.click("#table-phases th.number button");
        assertThat(browser.text("#table-phases tbody td:nth-child(2)").lines())
                .containsExactly("125 us", "50 ms", "1 s");
    }

    @ParameterizedTest
    @EnumSource
    void eachPageOpensWithItsAnswerInWords(Make make) throws Exception {
        Browser run = BROWSERS.open(make, COMMANDS.get(0), 1280);
        assertThat(run.text("header"))
                .contains(
                        "Predicted time",
                        "The largest loss",
                        "The best change costs nothing: gpu_sharing=mps",
                        "driver (the default)");
        assertThat(run.text("main h2")).startsWith("What if\nTimeline");

        Browser plan = BROWSERS.open(make, PLAN, 1280);
        assertThat(plan.text("header")).contains("Least cost", "The next faster is");
        assertThat(plan.text("#table-plan tr.best")).endsWith("best");

        Browser check = BROWSERS.open(make, CHECK, 1280);
        assertThat(check.text("header.failed")).contains("Nothing was recorded", "bad.yaml:1", "Did you mean 'nodes'?");
        assertThat(Files.exists(BROWSERS.scratch().resolve("none.yaml"))).isFalse();
    }
}
