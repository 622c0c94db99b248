package orrery.reports.plot;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import orrery.reports.format.Cells;

/** A picture in the making: a title, a legend that wraps (XChart's can't), and room for a plot under them. */
final class Figure {

    static final Color INK = new Color(0x1f2933);
    static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);

    private static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 16);
    private static final int MARGIN = 16;
    private static final int LINE = 21;
    private static final int SAMPLE = 24;
    private static final int TITLE_LINES = 4;

    private final BufferedImage image;
    private final Graphics2D graphics;

    Figure(int sheetWidth, String title, List<SeriesStyle> legend, int plotHeight) {
        List<String> heading = wrap(title, sheetWidth - 2 * MARGIN);
        int[] lefts = new int[legend.size()];
        int[] middles = new int[legend.size()];
        int x = MARGIN;
        int y = (legend.isEmpty() ? 26 : 50) + LINE * (heading.size() - 1);
        for (int i = 0; i < legend.size(); i++) {
            int width = SAMPLE + 24 + width(legendText(legend.get(i), sheetWidth), TEXT);
            if (x > MARGIN && x + width > sheetWidth) {
                x = MARGIN;
                y += LINE;
            }
            lefts[i] = x;
            middles[i] = y;
            x += width;
        }
        int top = y + 20;
        image = new BufferedImage(
                sheetWidth * Plots.DENSITY, (top + plotHeight) * Plots.DENSITY, BufferedImage.TYPE_INT_RGB);
        graphics = image.createGraphics();
        graphics.setColor(Color.WHITE);
        graphics.fillRect(0, 0, image.getWidth(), image.getHeight());
        graphics.scale(Plots.DENSITY, Plots.DENSITY);
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.setColor(INK);
        graphics.setFont(TITLE);
        for (int i = 0; i < heading.size(); i++) {
            graphics.drawString(heading.get(i), MARGIN, 26 + LINE * i);
        }
        for (int i = 0; i < legend.size(); i++) {
            legend.get(i).paintSample(graphics, lefts[i], middles[i], SAMPLE);
            text(legendText(legend.get(i), sheetWidth), lefts[i] + SAMPLE + 6, middles[i]);
        }
        graphics.translate(0, top);
    }

    static boolean hasFont() {
        new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics().drawString("0", 0, 0);
        return width("0", TEXT) > 0;
    }

    static int width(String text, Font font) {
        return (int) Math.ceil(font.getStringBounds(text, new FontRenderContext(null, true, true))
                .getWidth());
    }

    /** On one line, and without its middle if it is wider than that, since keys and paths differ at their ends. */
    static String fit(String text, Font font, int room) {
        String line = Cells.oneLine(text);
        int kept = Math.min(line.length(), room / 2);
        if (kept == line.length() && width(line, font) <= room) {
            return line;
        }
        while (kept > 0 && width(ends(line, kept), font) > room) {
            kept--;
        }
        return ends(line, kept);
    }

    private static String ends(String line, int kept) {
        return line.substring(0, kept / 2) + "..." + line.substring(line.length() - (kept - kept / 2));
    }

    /** A title on as many lines as it needs, up to a few. */
    private static List<String> wrap(String title, int room) {
        List<String> lines = new ArrayList<>();
        String line = "";
        for (String word : Cells.oneLine(title).split(" ", -1)) {
            String longer = line.isEmpty() ? word : line + " " + word;
            boolean full = !line.isEmpty() && lines.size() < TITLE_LINES - 1 && width(longer, TITLE) > room;
            if (full) {
                lines.add(fit(line, TITLE, room));
            }
            line = full ? word : longer;
        }
        lines.add(fit(line, TITLE, room));
        return lines;
    }

    /** Its origin is the top left corner of the plot. */
    Graphics2D graphics() {
        return graphics;
    }

    /** Text that runs from the bottom up. */
    void upwards(String text, double middle, double bottom) {
        AffineTransform upright = graphics.getTransform();
        graphics.rotate(-Math.PI / 2, middle, bottom);
        text(text, middle, bottom);
        graphics.setTransform(upright);
    }

    void text(String text, double left, double middle) {
        graphics.setColor(INK);
        graphics.setFont(TEXT);
        graphics.drawString(text, (float) left, (float) (middle + 4.5));
    }

    byte[] png() {
        graphics.dispose();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static String legendText(SeriesStyle key, int sheetWidth) {
        return fit(key.name(), TEXT, sheetWidth - 2 * MARGIN - SAMPLE - 6);
    }
}
