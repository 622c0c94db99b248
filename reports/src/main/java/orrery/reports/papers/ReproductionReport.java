package orrery.reports.papers;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import orrery.reports.Chart;
import orrery.reports.Json;
import orrery.reports.Report;
import orrery.reports.Table;
import orrery.reports.Unit;
import orrery.reports.format.Cells;
import orrery.scenarios.papers.PaperTable;
import orrery.scenarios.papers.Reproduction;
import orrery.scenarios.papers.TableCell;

/** Published cells beside simulated ones, with the error and the role of each. */
public final class ReproductionReport {
    private ReproductionReport() {}

    public static Report of(List<Reproduction> papers) {
        Table cells = allCells(papers);
        Report.Builder report = Report.builder("Published and simulated", answer(papers))
                .table(cells)
                .table(roles(papers));
        for (Reproduction paper : papers) {
            report.chapter(chapter(paper)).warnings(paper.warnings());
        }
        List<String> findings =
                papers.stream().flatMap(paper -> paper.findings().stream()).toList();
        return report.json(new Json()
                        .put("cells", cells)
                        .put("parameters", parameters(papers))
                        .put("findings", findings))
                .build();
    }

    /** Of a fresh fit that wrote these files. */
    public static Report ofRefit(List<String> files) {
        Table.Builder table = Table.builder("files", "Files").column("file", "Written", Unit.TEXT);
        files.forEach(table::row);
        String answer = files.isEmpty()
                ? "Nothing is fitted there."
                : "Fitted afresh. The jar takes these files from scenarios/papers when it is built.";
        return Report.builder("Fitted parameters", answer)
                .table(table.build())
                .json(new Json().put("files", files))
                .build();
    }

    private static String answer(List<Reproduction> papers) {
        List<TableCell> cells =
                papers.stream().flatMap(paper -> paper.cells().stream()).toList();
        long checked = papers.stream()
                .filter(paper -> TableCell.predictionErrors(paper.cells()).getCount() > 0)
                .count();
        String subject = checked == 0 || checked == papers.size()
                ? "All " + papers.size() + " papers"
                : checked + " of the " + papers.size() + " papers can check a prediction";
        return TableCell.accuracy(papers.size() == 1 ? "This paper" : subject, cells);
    }

    private static Report.Chapter chapter(Reproduction paper) {
        List<Table> tables = new ArrayList<>();
        List<Chart> charts = new ArrayList<>();
        for (PaperTable table : paper.tables()) {
            tables.add(forPeople(table));
            charts.addAll(PaperCharts.of(table));
        }
        paper.schedules().forEach(schedule -> charts.add(PaperCharts.of(schedule)));
        if (!paper.fitted().isEmpty()) {
            tables.add(fittedValues(paper));
        }
        return new Report.Chapter(paper.title(), paper.verdict(), tables, charts, paper.findings());
    }

    private static Table roles(List<Reproduction> papers) {
        Map<TableCell.Role, Integer> counts = new EnumMap<>(TableCell.Role.class);
        papers.forEach(paper -> paper.cells().forEach(cell -> counts.merge(cell.role(), 1, Integer::sum)));
        Table.Builder table = Table.builder("roles", "What each cell shows")
                .column("role", "Role", Unit.TEXT)
                .column("cells", "Cells", Unit.COUNT)
                .column("meaning", "Meaning", Unit.TEXT);
        counts.forEach((role, count) -> table.row(role.key(), count, role.meaning()));
        return table.build();
    }

    private static Table allCells(List<Reproduction> papers) {
        Table.Builder all = Table.builder("cells", "Every cell")
                .column("table", "Table", Unit.TEXT)
                .column("row", "Row", Unit.TEXT)
                .column("column", "Column", Unit.TEXT)
                .column("published", "Published", Unit.NUMBER)
                .column("simulated", "Simulated", Unit.NUMBER)
                .column("error", "Error", Unit.CHANGE)
                .column("role", "Role", Unit.TEXT)
                .onlyForScripts();
        for (Reproduction paper : papers) {
            for (PaperTable table : paper.tables()) {
                for (TableCell cell : table.cells()) {
                    all.row(
                            table.name(),
                            cell.row(),
                            cell.column(),
                            cell.published(),
                            cell.simulated(),
                            cell.error(),
                            cell.role().key());
                }
            }
        }
        return all.build();
    }

    private static Table forPeople(PaperTable table) {
        boolean mixed =
                table.cells().stream().map(TableCell::measure).distinct().count() != 1;
        Unit unit = mixed ? Unit.TEXT : PaperCharts.unitOf(table.cells().get(0).measure());
        if (!mixed && table.cells().stream().allMatch(cell -> cell.role() == TableCell.Role.UNCHECKED)) {
            return crossTable(table, unit);
        }
        Table.Builder rows = Table.builder(table.name(), table.title())
                .column("row", table.rowLabel(), Unit.TEXT)
                .column("column", table.columnLabel(), Unit.TEXT)
                .column("published", "Published", mixed ? Unit.NUMBER : unit)
                .column(
                        "simulated",
                        PaperCharts.origin(table.cells()).equals("simulated") ? "Simulated" : "Ours",
                        mixed ? Unit.NUMBER : unit)
                .column("error", "Error", Unit.CHANGE)
                .column("role", "Role", Unit.TEXT);
        for (TableCell cell : table.cells()) {
            rows.row(
                    cell.row(),
                    cell.column(),
                    mixed ? shown(cell.published(), cell.measure()) : cell.published(),
                    mixed ? shown(cell.simulated(), cell.measure()) : (Object) cell.simulated(),
                    cell.error(),
                    cell.role().key());
        }
        table.notes().forEach(rows::note);
        return rows.build();
    }

    /** With nothing to compare, a cell is one number, and the table keeps its own rows and columns. */
    private static Table crossTable(PaperTable table, Unit unit) {
        List<String> columns =
                table.cells().stream().map(TableCell::column).distinct().toList();
        Table.Builder rows = Table.builder(table.name(), table.title()).column("row", table.rowLabel(), Unit.TEXT);
        columns.forEach(column -> rows.column(column, column, unit));
        for (String label :
                table.cells().stream().map(TableCell::row).distinct().toList()) {
            List<@Nullable Object> row = new ArrayList<>(Collections.nCopies(1 + columns.size(), null));
            row.set(0, label);
            table.cells().stream()
                    .filter(cell -> cell.row().equals(label))
                    .forEach(cell -> row.set(1 + columns.indexOf(cell.column()), cell.simulated()));
            rows.rowOf(row);
        }
        rows.note("Columns: " + table.columnLabel()
                + ". All unchecked: there is no published value to hold them against.");
        table.notes().forEach(rows::note);
        return rows.build();
    }

    private static Table fittedValues(Reproduction paper) {
        Table.Builder table = Table.builder(paper.tables().get(0).name() + "-parameters", "Fitted parameters")
                .column("name", "Parameter", Unit.TEXT)
                .column("value", "Value", Unit.NUMBER)
                .column("status", "Status", Unit.TEXT)
                .column("meaning", "Meaning", Unit.TEXT);
        for (Reproduction.FittedValue value : paper.fitted()) {
            table.row(value.name(), shown(value.value(), value.measure()), value.firmness(), value.meaning());
        }
        return table.build();
    }

    private static List<Json> parameters(List<Reproduction> papers) {
        return papers.stream()
                .flatMap(paper -> paper.fitted().stream())
                .map(value -> new Json()
                        .put("name", value.name())
                        .put("value", value.value())
                        .put("status", value.firmness())
                        .put("meaning", value.meaning()))
                .toList();
    }

    private static String shown(@Nullable Double value, TableCell.Measure measure) {
        return Cells.show(value, PaperCharts.unitOf(measure));
    }
}
