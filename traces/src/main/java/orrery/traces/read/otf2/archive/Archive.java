package orrery.traces.read.otf2.archive;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import orrery.core.input.InputException;
import orrery.core.input.InputFiles;
import orrery.core.input.Location;
import orrery.traces.io.FilePool;
import orrery.traces.read.format.TraceFile;

/** An archive's files, found from its anchor: NAME.otf2, NAME.def, and NAME/LOCATION.def and .evt. */
public final class Archive {
    public static final int MAGIC_OFFSET = 2;
    public static final String MAGIC = "OTF2\0";

    private static final Pattern SCORE_P_BEFORE_8_2 = Pattern.compile("Score-P ([1-7]\\.|8\\.[01](?!\\d))");
    private static final int LAST_VERSION = 3;
    private static final int POSIX_FILES = 1;
    private static final int UNCOMPRESSED = 1;

    /** OTF2 allows chunks from 256 KiB to 16 MiB. */
    private static final long LARGEST_CHUNK = 16 << 20;

    private final Path stem;
    private final long eventChunk;
    private final long definitionChunk;
    private final Definitions definitions;
    private final boolean byScoreP;
    private final boolean byScorePBefore82;

    public Archive(Path anchor) {
        stem = anchor.resolveSibling(String.valueOf(anchor.getFileName()).replaceFirst("(?i)\\.otf2(\\.gz)?$", ""));
        try (FilePool pool = FilePool.ofBytes()) {
            Records header = new Records(pool.open(anchor), anchor, LARGEST_CHUNK, 64);
            header.byteOrder();
            header.skipTo(MAGIC_OFFSET + MAGIC.length() + 2L);
            requireVersion(anchor, header.unsignedByte(), header.unsignedByte());
            header.unsignedByte();
            eventChunk = header.fixed(Long.BYTES);
            definitionChunk = header.fixed(Long.BYTES);
            if (Math.min(eventChunk, definitionChunk) < 1 || Math.max(eventChunk, definitionChunk) > LARGEST_CHUNK) {
                throw header.damaged("the size of a chunk is impossible");
            }
            if (header.unsignedByte() != POSIX_FILES || header.unsignedByte() > UNCOMPRESSED) {
                throw new InputException(
                        Location.of(anchor),
                        "the archive is packed with SIONlib or OTF2's own compression, which Orrery does not read",
                        "Record with SCOREP_TRACING_USE_SION=false.");
            }
            // The anchor is a few hundred bytes, among them the name of its creator.
            String text = new String(InputFiles.firstBytes(anchor, 1 << 12), StandardCharsets.ISO_8859_1);
            byScoreP = text.contains("Score-P");
            byScorePBefore82 = SCORE_P_BEFORE_8_2.matcher(text).find();
            definitions = new Definitions(open(Path.of(stem + ".def"), definitionChunk, pool, 1));
        }
    }

    private static void requireVersion(Path anchor, int major, int minor) {
        if (major > LAST_VERSION || major < 1 || (major == 1 && minor < 2)) {
            throw new InputException(
                    Location.of(anchor),
                    "the archive is in OTF2 " + major + "." + minor + ", and this Orrery reads 1.2 to " + LAST_VERSION
                            + ".x",
                    "Record it with a Score-P that writes one of those.");
        }
    }

    private static Path orGzipped(Path file) {
        Path gzipped = Path.of(file + ".gz");
        return !Files.exists(file) && Files.exists(gzipped) ? gzipped : file;
    }

    private static Records open(Path file, long chunkBytes, FilePool pool, int streams) {
        Path found = orGzipped(file);
        return new Records(pool.open(found), found, chunkBytes, FilePool.bufferBytes(streams));
    }

    public Definitions definitions() {
        return definitions;
    }

    /** The files beside the anchor that are read. */
    public List<Path> files() {
        List<Path> files = new ArrayList<>(List.of(orGzipped(Path.of(stem + ".def"))));
        if (Files.isDirectory(stem)) {
            files.addAll(TraceFile.filesIn(stem));
        }
        return files;
    }

    public Path eventFile(Definitions.Place place) {
        return orGzipped(stem.resolve(Long.toUnsignedString(place.id()) + ".evt"));
    }

    private Path definitionFile(Definitions.Place place) {
        return orGzipped(stem.resolve(Long.toUnsignedString(place.id()) + ".def"));
    }

    /** Whether the sizes of atomic operations are in elements of an unknown type, and not in bytes. */
    public boolean countsElementsOfAtomics() {
        return byScorePBefore82;
    }

    /** The ranks' own definition files that are absent. A tracer writes one for every rank or for none, and Score-P always does. */
    public List<Path> lostDefinitions() {
        List<Path> absent = definitions.ranks().stream()
                .map(this::definitionFile)
                .filter(file -> !Files.exists(file))
                .toList();
        return absent.size() == definitions.ranks().size() && !byScoreP ? List.of() : absent;
    }

    /** Starts at a location's first event; {@code streams} says how many such readers share the memory. */
    public Events events(Definitions.Place place, FilePool pool, int streams) {
        Path local = definitionFile(place);
        Translation translation = new Translation();
        if (Files.exists(local)) {
            translation.read(open(local, definitionChunk, pool, streams));
        }
        return new Events(open(eventFile(place), eventChunk, pool, streams), definitions, translation);
    }
}
