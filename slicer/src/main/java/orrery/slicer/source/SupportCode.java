package orrery.slicer.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The Fortran and C that we add to a slice, which lie among the resources. */
public final class SupportCode {
    private SupportCode() {}

    public static String text(String name) {
        try (InputStream source =
                Objects.requireNonNull(SupportCode.class.getResourceAsStream("/orrery/slicer/" + name))) {
            return new String(source.readAllBytes(), StandardCharsets.US_ASCII);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
