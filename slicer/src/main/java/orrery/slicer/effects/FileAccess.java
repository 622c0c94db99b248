package orrery.slicer.effects;

import org.jspecify.annotations.Nullable;
import orrery.slicer.scope.Constants;
import orrery.slicer.scope.UnitScope;
import orrery.slicer.storage.Cell;
import orrery.slicer.storage.MemoryRegion;
import orrery.slicer.storage.Storage;
import orrery.slicer.syntax.Expr;

/**
 * What a statement does with an external file. Statements that name their unit alike share the two cells.
 *
 * @param unit null if it may touch any file
 * @param connection written by opening and closing
 * @param data written by whatever changes the file's contents or position
 * @param readsData whether it depends on those
 */
public record FileAccess(UnitScope scope, @Nullable Expr unit, Cell connection, Cell data, boolean readsData) {
    static FileAccess of(@Nullable Expr unit, boolean readsData, ExpressionReader reader) {
        Storage storage = reader.context.storage();
        MemoryRegion variable = unit == null ? null : storage.region(unit, reader.scope);
        String name = unit == null
                ? "any file"
                : "unit "
                        + Constants.integer(unit, reader.scope)
                                .map(String::valueOf)
                                .orElse(
                                        variable != null
                                                ? variable.value().toString()
                                                : unit + " in "
                                                        + reader.scope.unit().name());
        return new FileAccess(
                reader.scope,
                unit,
                storage.hidden("the connection of " + name).value(),
                storage.hidden("the contents of " + name).value(),
                readsData);
    }

    /** Written by whatever MPI-IO puts into any file. */
    public static Cell dataOfMpi(Storage storage) {
        return storage.hidden("the contents of MPI's files").value();
    }

    FileAccess readingData() {
        return new FileAccess(scope, unit, connection, data, true);
    }
}
