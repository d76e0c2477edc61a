package dev.daybook.storage.internal.segment;

import dev.daybook.storage.internal.encoding.Bitmaps;
import dev.daybook.storage.internal.io.ByteSink;
import dev.daybook.storage.internal.io.FileIds;
import dev.daybook.storage.internal.io.FileKind;
import org.roaringbitmap.RoaringBitmap;

/**
 * The deleted rows of a segment. Each commit that deletes more of them writes a new file.
 *
 * <pre>
 * body = id:number bitmap
 * </pre>
 */
public final class DeletedFile {
  private DeletedFile() {}

  /** Writes the rows, and returns the segment with them deleted. */
  public static SegmentInfo write(TableFiles files, SegmentInfo segment, RoaringBitmap rows) {
    SegmentInfo changed = segment.withDeleted(FileIds.next(), rows.getCardinality());
    ByteSink sink = FileKind.DELETED.start();
    sink.putNumber(changed.deletedId());
    Bitmaps.write(rows, sink);
    FileKind.write(files.disk(), files.resolve(changed.deletedFile()), sink);
    return changed;
  }

  public static RoaringBitmap read(TableFiles files, SegmentInfo segment) {
    if (segment.deletedCount() == 0) {
      return new RoaringBitmap();
    }
    String name = segment.deletedFile();
    return Bitmaps.read(files.read(FileKind.DELETED, name), files.resolve(name));
  }
}
