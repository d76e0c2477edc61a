package dev.daybook.loader.internal.csv;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.Cancellation;
import dev.daybook.core.spelling.DecimalMark;
import dev.daybook.loader.internal.input.Input;
import dev.daybook.loader.internal.source.Diagnostics;
import dev.daybook.loader.internal.source.TotalLabels;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the row of totals that closes a file, with the notes below it, by adding up the rows above
 * it. A record can equal such sums by chance, so the row is left out without a warning only if it
 * also differs from records in another way.
 */
final class TotalsRow implements CsvSplitter.Footer {
  private static final int MOST_NOTE_CELLS = 2;

  private enum Verdict {
    RECORD,
    TOTALS,
    /** It is skipped, though a record could look the same. */
    LIKELY_TOTALS,
    /** It is loaded, since its numbers are the sums too easily. */
    SUMS_BY_CHANCE,
    LABEL_WITH_CHANCE_SUMS,
    LABEL_WITHOUT_SUMS
  }

  private final Layout layout;
  private final Cancellation cancellation;
  private @Nullable Verdict verdict;
  private long line;
  private boolean hasNotes;

  TotalsRow(Layout layout, Cancellation cancellation) {
    this.layout = layout;
    this.cancellation = cancellation;
  }

  @Override
  public synchronized long firstLine(List<SampleRow> lastRows) {
    if (verdict == null) {
      verdict = Verdict.RECORD;
      for (int index = lastRows.size() - 1; index >= 0 && !isSkipped(); index--) {
        SampleRow row = lastRows.get(index);
        Verdict found = judge(row, lastRows.subList(index + 1, lastRows.size()));
        if (found != Verdict.RECORD) {
          verdict = found;
          line = row.line();
          hasNotes = index + 1 < lastRows.size();
        }
        if (!isNote(row)) {
          break;
        }
      }
    }
    return isSkipped() ? line : NONE;
  }

  synchronized void report(Diagnostics diagnostics) {
    Input input = layout.rows().input();
    String skipped =
        input.name()
            + ": skipped "
            + input.lines(line, line)
            + ", which holds the totals of the rows above"
            + (hasNotes ? ", and the note below it" : "");
    String loaded =
        input.place(line)
            + " holds the sums of the rows above, perhaps by chance, so it is loaded; if it is their total, undo the load and pass --skip-footer "
            + (hasNotes ? "N" : "1");
    switch (requireNonNullElse(verdict, Verdict.RECORD)) {
      case RECORD -> {}
      case TOTALS -> diagnostics.note(skipped);
      case LIKELY_TOTALS ->
          diagnostics.warn(
              skipped + "; if it is a row like the others, undo the load and pass --skip-footer 0");
      case SUMS_BY_CHANCE -> diagnostics.note(loaded);
      case LABEL_WITH_CHANCE_SUMS -> diagnostics.warn(loaded);
      case LABEL_WITHOUT_SUMS ->
          diagnostics.warn(
              input.place(line)
                  + " is labelled like a totals row, but its numbers are not the sums of the rows above, so it is not skipped; to leave it out, undo the load and pass --skip-footer N");
    }
  }

  private boolean isSkipped() {
    return verdict == Verdict.TOTALS || verdict == Verdict.LIKELY_TOTALS;
  }

  private Verdict judge(SampleRow row, List<SampleRow> notes) {
    List<CellKind> kinds = row.cells().stream().map(CellKind::of).toList();
    int[] numbers =
        IntStream.range(0, kinds.size()).filter(column -> kinds.get(column).isNumber()).toArray();
    if (numbers.length == 0
        || row.fault() != null
        || row.filled() > layout.names().size()
        || notes.stream()
            .anyMatch(
                note ->
                    IntStream.of(numbers)
                        .anyMatch(column -> CellKind.of(note.cell(column)).isNumber()))) {
      return Verdict.RECORD;
    }
    boolean labelled = row.cells().stream().anyMatch(TotalLabels::isLabel);
    if (kinds.contains(CellKind.DATE) && !labelled) {
      return Verdict.RECORD;
    }
    boolean standsOut = labelled || lacksWhatRecordsHave(row);
    // A code or a date in an unknown spelling is what a record has.
    if (!standsOut
        && row.cells().stream()
            .anyMatch(
                cell ->
                    CellKind.of(cell) == CellKind.WORD
                        && cell.chars().anyMatch(Character::isDigit))) {
      return Verdict.RECORD;
    }
    for (DecimalMark mark : DecimalMark.values()) {
      ColumnSums sums = ColumnSums.above(row, numbers, mark, layout, !standsOut, cancellation);
      // Beside its sums, a labelled row may have a count or an average.
      if (labelled && 2 * sums.agreeing() >= numbers.length) {
        return judgeLabelled(row, sums.agreeing() == numbers.length, sums);
      } else if (sums.agreeing() == numbers.length && sums.addends() > 1) {
        return judgeUnlabelled(row, sums, notes);
      }
    }
    // In a dated file, the row is a record if it has a date, and draws another warning if not.
    return labelled && !layout.kinds().contains(CellKind.DATE)
        ? Verdict.LABEL_WITHOUT_SUMS
        : Verdict.RECORD;
  }

  /** A record may be for the shop Total Wine, and have the id 3 or the amount of the one before. */
  private Verdict judgeLabelled(SampleRow row, boolean allAgree, ColumnSums sums) {
    boolean isDated = row.cells().stream().anyMatch(cell -> CellKind.of(cell) == CellKind.DATE);
    boolean isPlain = allAgree && row.cells().stream().anyMatch(TotalLabels::isOnlyLabel);
    if (!isDated && (isPlain || lacksWhatRecordsHave(row))) {
      return Verdict.TOTALS;
    }
    return sums.areTrivial() ? Verdict.LABEL_WITH_CHANCE_SUMS : Verdict.LIKELY_TOTALS;
  }

  private Verdict judgeUnlabelled(SampleRow row, ColumnSums sums, List<SampleRow> notes) {
    if (sums.areTrivial()) {
      return lacksWhatRecordsHave(row) ? Verdict.SUMS_BY_CHANCE : Verdict.RECORD;
    }
    boolean hasGap =
        row.values() < layout.kinds().stream().filter(kind -> kind != CellKind.MISSING).count();
    return hasGap || lacksWhatRecordsHave(row) || sums.isBeyondChance()
        ? Verdict.LIKELY_TOTALS
        : notes.isEmpty() ? Verdict.SUMS_BY_CHANCE : Verdict.RECORD;
  }

  /**
   * Returns whether it has a gap for a date or in the first column, or a word for a number or date.
   */
  private boolean lacksWhatRecordsHave(SampleRow row) {
    for (int column = 0; column < layout.kinds().size(); column++) {
      CellKind usual = layout.kinds().get(column);
      CellKind kind = CellKind.of(row.cell(column));
      if (kind == CellKind.MISSING
          ? usual == CellKind.DATE || (column == 0 && usual != CellKind.MISSING)
          : kind == CellKind.WORD && usual.isTyped()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns whether a row is one cell that is no number, or starts with a word and is too short or
   * too long to be a record.
   */
  private boolean isNote(SampleRow row) {
    CellKind first =
        row.cells().stream()
            .filter(cell -> !cell.isBlank())
            .map(CellKind::of)
            .findFirst()
            .orElse(CellKind.WORD);
    boolean isShort = row.values() <= MOST_NOTE_CELLS && row.values() < layout.names().size();
    return row.values() == 1
        ? isShort && !first.isNumber()
        : first == CellKind.WORD && (isShort || !layout.accepts(row.width(), row.filled()));
  }
}
