package dev.daybook.storage.contract;

import dev.daybook.Column;
import dev.daybook.core.batch.Batch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Stages changes to one table in a {@link Transaction}. Each ends with {@link #endStep}. */
public interface TableChange {
  /** Returns the table with the changes staged so far, or nothing if it does not exist. */
  Optional<TableSnapshot> snapshot();

  /**
   * Creates the table, or widens it. Old columns keep their places and new ones follow them, with
   * the hidden ones last.
   *
   * @throws DaybookException if a stored value would not fit its new type
   */
  void define(TableSchema schema);

  /** Sets the constraints of a table that has no rows. */
  void constrain(Constraints constraints);

  /** Adds a column, whose default, if it has one, also fills the rows that are there. */
  void addColumn(Column column, boolean notNull, @Nullable Object defaultValue);

  void dropColumn(int column);

  void renameColumn(int column, String name);

  /** Gives the table another name, under which it is changed from then on. It ends the step. */
  void rename(String name);

  /**
   * Forgets the rows, schema, settings and known files. {@link #define} must follow, and keeps the
   * constraints of the columns whose names stay.
   */
  void clear();

  /**
   * Removes the table, and returns whether there was one. It ends the step.
   *
   * @throws DaybookException if a view or the calendar reads the table
   */
  boolean drop();

  /** Starts to add batches of rows in the schema last defined. */
  RowWriter newRows();

  /** Starts to add rows a value at a time. */
  RowAppender newAppender();

  /** As {@link #newAppender()}, for rows that have no values for the hidden columns. */
  RowAppender newVisibleAppender();

  /** Returns an appender that stages nothing, and hands its rows on in the table's types. */
  RowAppender newAppender(Consumer<Batch> sink);

  /** Stages the segments of a {@link DetachedRows#receipt}, unless they are staged already. */
  void adopt(byte[] receipt);

  /** Marks rows of a segment of {@link #snapshot} as deleted. */
  void delete(Segment segment, RoaringBitmap rows);

  void setSettings(Map<String, String> settings);

  /**
   * Records the files of the folder that the table follows. If no step ends, the commit keeps this
   * change alone, outside the history.
   */
  void setFollowedFiles(List<FollowedFile> files);

  /** Forgets the files that were loaded or followed so far, whose rows are gone. */
  void forgetLoads();

  /**
   * Ends the work of one statement or load.
   *
   * @param action what history shows, such as {@code load} or {@code delete}
   * @param files the files that were read
   * @throws ConstraintException if the step leaves two live rows with one key
   */
  void endStep(String action, List<SourceFile> files);
}
