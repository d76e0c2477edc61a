package dev.daybook.loader.internal.csv;

import dev.daybook.Cancellation;
import dev.daybook.loader.internal.input.Input;
import dev.daybook.loader.internal.option.LoadOptions;
import dev.daybook.loader.internal.source.Pass;
import dev.daybook.loader.internal.source.Remarks;
import dev.daybook.loader.internal.source.Source;
import dev.daybook.loader.internal.text.TextFile;
import dev.daybook.loader.internal.text.TextPass;
import java.util.BitSet;
import java.util.List;

/** A file of delimited text. */
public final class CsvSource implements Source {
  private final Remarks layoutRemarks = new Remarks();
  private final Layout layout;
  private final TotalsRow totals;

  public CsvSource(TextFile text, LoadOptions options, Cancellation cancellation) {
    layout = new LayoutFinder(text, options, layoutRemarks).find();
    totals = new TotalsRow(layout, cancellation);
  }

  @Override
  public Input input() {
    return layout.rows().input();
  }

  @Override
  public List<String> names() {
    return layout.names();
  }

  @Override
  public boolean suggestsDecimalComma() {
    return layout.dialect().delimiter() == ';';
  }

  @Override
  public Pass open(BitSet columns, int pieceBytes) {
    return new TextPass(layout.rows(), new CsvSyntax(layout, totals), pieceBytes);
  }

  @Override
  public void report(Remarks remarks) {
    remarks.addAll(layoutRemarks);
    totals.report(remarks);
  }

  @Override
  public long linesSkipped() {
    return layout.linesSkipped();
  }
}
