package dev.daybook.loader.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.Cancellation;
import dev.daybook.core.spelling.DecimalMark;
import dev.daybook.core.spelling.NumberScanner;
import dev.daybook.loader.internal.source.BadRow;
import dev.daybook.loader.internal.source.Cells;
import dev.daybook.loader.internal.source.Pass;
import dev.daybook.loader.internal.source.RowHandler;
import dev.daybook.loader.internal.source.Rows;
import dev.daybook.loader.internal.text.TextPass;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Compares the numbers of one row, under one decimal mark, with the sums of the rows above it. */
final class ColumnSums implements RowHandler {
  /** A spreadsheet adds in floating point, so its total may be off in the last digits. */
  private static final MathContext SPREADSHEET_DIGITS = new MathContext(14);

  private static final int PIECE_BYTES = 1 << 16;

  /** One number of the row, and what stands above it. */
  private static final class Sum {
    final int column;
    final BigDecimal stated;
    BigDecimal ofAll = BigDecimal.ZERO;

    /** Leaves out subtotals, which have no date. */
    BigDecimal ofDated = BigDecimal.ZERO;

    long addends;
    long datedAddends;
    boolean hasNegative;

    /** Whether a row above has the same number, beside which rounding would hide all the others. */
    boolean isRepeat;

    Sum(int column, BigDecimal stated) {
      this.column = column;
      this.stated = stated;
    }

    boolean agrees() {
      return addends > 0
          ? isRounded(ofAll) || (datedAddends > 1 && isRounded(ofDated))
          : stated.signum() == 0;
    }

    boolean isOvertaken() {
      return !hasNegative && ofAll.compareTo(stated.add(BigDecimal.ONE)) > 0;
    }

    private boolean isRounded(BigDecimal sum) {
      MathContext digits = isRepeat ? MathContext.UNLIMITED : SPREADSHEET_DIGITS;
      return stated.round(digits).compareTo(sum.round(digits)) == 0
          || (stated.scale() >= 2
              && stated.compareTo(sum.setScale(stated.scale(), RoundingMode.HALF_UP)) == 0);
    }
  }

  private final NumberScanner number = new NumberScanner();
  private final List<Sum> sums = new ArrayList<>();
  private final DecimalMark mark;
  private final int dateColumn;

  private ColumnSums(DecimalMark mark, int dateColumn) {
    this.mark = mark;
    this.dateColumn = dateColumn;
  }

  /**
   * Adds up the columns in which a row has numbers.
   *
   * @param unlikely whether to stop once a sum has passed the row's number, which spares a clean
   *     file a second reading
   */
  static ColumnSums above(
      SampleRow row,
      int[] columns,
      DecimalMark mark,
      Layout layout,
      boolean unlikely,
      Cancellation cancellation) {
    ColumnSums found = new ColumnSums(mark, layout.kinds().indexOf(CellKind.DATE));
    for (int column : columns) {
      byte[] cell = row.cell(column).getBytes(UTF_8);
      if (!found.number.scan(cell, 0, cell.length, mark)) {
        return new ColumnSums(mark, -1);
      }
      found.sums.add(new Sum(column, found.number.toBigDecimal()));
    }
    CsvSyntax syntax = new CsvSyntax(layout, lastRows -> row.line(), new StrayRows(layout));
    try (Pass pass = new TextPass(layout.rows(), syntax, PIECE_BYTES)) {
      Pass.Reader reader = pass.newReader();
      while (!(unlikely && found.sums.stream().anyMatch(Sum::isOvertaken))
          && reader.claim() != Pass.END) {
        cancellation.check();
        reader.read(found);
      }
    }
    return found;
  }

  /** Returns how many of the row's numbers are the sums. Zeros above zeros prove nothing alone. */
  long agreeing() {
    return sums.stream().anyMatch(sum -> sum.addends > 0 && sum.agrees())
        ? sums.stream().filter(Sum::agrees).count()
        : 0;
  }

  /** Returns the most numbers other than zero that went into a sum. */
  long addends() {
    return sums.stream().mapToLong(sum -> sum.addends).max().orElse(0);
  }

  /** Returns whether each number that agrees is like the 3 below 1 and 2, or only repeats one. */
  boolean areTrivial() {
    return sums.stream()
        .filter(Sum::agrees)
        .allMatch(sum -> sum.addends < 2 || sum.stated.precision() == 1);
  }

  /** Tells a longer sum, or 12.35 + 20.40 = 32.75, from the 10 + 20 = 30 of any three records. */
  boolean isBeyondChance() {
    return addends() > 2
        || sums.stream().mapToInt(sum -> sum.stated.stripTrailingZeros().precision()).sum() > 3;
  }

  @Override
  public void rows(Rows rows) {
    for (Sum sum : sums) {
      Cells cells = rows.cells(sum.column);
      for (int row = 0; row < rows.size(); row++) {
        if (number.scan(cells.bytes, cells.starts[row], cells.ends[row], mark)) {
          BigDecimal value = number.toBigDecimal();
          sum.ofAll = sum.ofAll.add(value);
          if (dateColumn >= 0 && rows.cells(dateColumn).hasDigit(row)) {
            sum.ofDated = sum.ofDated.add(value);
            sum.datedAddends += Math.abs(value.signum());
          }
          sum.addends += Math.abs(value.signum());
          sum.isRepeat |= value.compareTo(sum.stated) == 0;
          sum.hasNegative |= value.signum() < 0;
        }
      }
    }
  }

  @Override
  public void badRow(BadRow row) {
    // Its numbers cannot be placed, so the sums will differ and the last row stays a row.
  }
}
