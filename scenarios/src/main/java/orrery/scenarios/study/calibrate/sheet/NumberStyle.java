package orrery.scenarios.study.calibrate.sheet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import orrery.core.input.InputException;

/** Which mark a sheet uses for decimals, as the cells that can be read in only one way show. */
public final class NumberStyle {
    /** A number, and perhaps a unit. */
    private static final Pattern CELL = Pattern.compile(
            "([-+]?)([.,]?\\d(?:[\\d.,'\u2019 ]{0,40}\\d)?)((?:[eE][-+]?\\d+)?(?:\\s*[\\p{L}%][\\p{L}/]*)?)");

    /** The uncertainty after a mean, which leaves any unit behind it to the mean. */
    private static final Pattern MARGIN = Pattern.compile("(?<=\\d) ?(?:\u00b1|\\+/?-) ?[\\d.,]++(?: ?%)?");

    private static final Pattern PLAIN = Pattern.compile("[-+]?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");

    /** Read as a decimal, a number this many times below its column's whole numbers may well be grouped. */
    private static final double FAR_BELOW = 10;

    private final char delimiter;
    private final boolean decimalPoint;
    private final boolean decimalComma;

    /** For each column, the largest of its numbers that have no mark at all. */
    private final Map<Integer, Double> largestWhole = new HashMap<>();

    /** Looks at these columns only, since dates and remarks follow no style. */
    public NumberStyle(Sheet sheet, List<Integer> columns) {
        delimiter = sheet.delimiter();
        List<String> numbers = new ArrayList<>();
        for (int column : columns) {
            for (Sheet.Row row : sheet.rows()) {
                Matcher cell = CELL.matcher(bare(row, column));
                if (cell.matches()) {
                    numbers.add(cell.group(2));
                }
                if (bare(row, column).matches("\\d{1,3}")) {
                    largestWhole.merge(column, Double.parseDouble(bare(row, column)), Math::max);
                }
            }
        }
        decimalPoint = numbers.stream().anyMatch(number -> reads(number, '.') && !reads(number, ','));
        decimalComma = numbers.stream().anyMatch(number -> reads(number, ',') && !reads(number, '.'));
    }

    /** Whether the result of {@link #plain} is a number without a unit. */
    public static boolean isNumber(String plain) {
        return PLAIN.matcher(plain).matches();
    }

    private static String bare(Sheet.Row row, int column) {
        return MARGIN.matcher(row.cell(column)).replaceFirst("");
    }

    private static boolean reads(String number, char decimal) {
        String group = "[" + (decimal == '.' ? ',' : '.') + "'\u2019 ]";
        return number.matches("(\\d*|[1-9]\\d{0,2}(" + group + "\\d{3})+)([" + decimal + "]\\d+)?");
    }

    /**
     * The cell with a decimal point and without grouping. One that is no number comes back as it is.
     *
     * @throws InputException if it can be read in two ways
     */
    public String plain(Sheet.Row row, int column) {
        String cell = bare(row, column);
        Matcher parts = CELL.matcher(cell);
        if (!parts.matches()) {
            return cell;
        }
        String number = parts.group(2);
        boolean point = reads(number, '.');
        boolean comma = reads(number, ',');
        if (!point && !comma) {
            return cell;
        }
        if (point && comma && !with(number, '.').equals(with(number, ','))) {
            if (decimalPoint != decimalComma) {
                point = decimalPoint;
            } else if (decimalComma || number.contains(",") || delimiter == ';' || isFarBelowItsColumn(cell, column)) {
                throw new InputException(
                        row.location(),
                        "'" + cell + "' may mean " + with(number, '.') + " or " + with(number, ',')
                                + ", and the other cells don't show which",
                        "Save the sheet without digit grouping, or with another number of decimals than three.");
            }
        }
        return parts.group(1) + with(number, point ? '.' : ',') + parts.group(3);
    }

    /** As 1.218 is beside 634. */
    private boolean isFarBelowItsColumn(String cell, int column) {
        return isNumber(cell) && Double.parseDouble(cell) * FAR_BELOW < largestWhole.getOrDefault(column, 0.0);
    }

    private static String with(String number, char decimal) {
        String plain = number.replaceAll("[^\\d" + decimal + "]", "").replace(decimal, '.');
        return plain.startsWith(".") ? "0" + plain : plain;
    }
}
