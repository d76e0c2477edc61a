package dev.daybook.cli.internal.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** The look that all pictures share. */
final class PlotStyle {
  private static final Color INK = new Color(0x24292f);
  private static final Color GRID = new Color(0xe3e6ea);
  private static final int[] HUES = {
    0x2563b0, 0xe07b1a, 0x2e9466, 0xc93a48, 0x7d5bb5, 0x8a6240, 0xd873b4, 0x6b7480, 0xb0a820,
    0x22a9c4
  };

  private PlotStyle() {}

  static void apply(AxesChartStyler style, List<? extends Series<?>> series) {
    style.setChartBackgroundColor(Color.WHITE);
    style.setChartFontColor(INK);
    style.setChartPadding(20);
    style.setChartTitleBoxVisible(true).setChartTitlePadding(10);
    style.setChartTitleBoxBackgroundColor(Color.WHITE).setChartTitleBoxBorderColor(Color.WHITE);
    style.setChartTitleFont(font(Font.BOLD, 19));
    style.setAxisTitleFont(font(Font.PLAIN, 14));
    style.setAxisTickLabelsFont(font(Font.PLAIN, 13));
    style.setAxisTickLabelsColor(INK);
    style.setYAxisLabelAlignment(AxesChartStyler.TextAlignment.Right);
    style.setAxisTicksLineVisible(false);
    style.setAxisTicksMarksVisible(false);
    style.setPlotBorderVisible(false);
    style.setPlotTicksMarksVisible(false);
    style.setPlotGridLinesColor(GRID);
    style.setPlotGridLinesStroke(new BasicStroke(1));
    style.setPlotContentSize(0.96);
    style.setLegendVisible(series.size() > 1);
    style.setLegendPosition(Styler.LegendPosition.OutsideE);
    style.setLegendFont(font(Font.PLAIN, 14));
    style.setLegendBorderColor(Color.WHITE);
    style.setLegendPadding(series.size() > HUES.length ? 4 : 10);
    style.setSeriesColors(colors());
    style.setSeriesMarkers(new Marker[] {SeriesMarkers.CIRCLE});
    style.setSeriesLines(
        new BasicStroke[] {new BasicStroke(2.2f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND)});
    DecimalFormat numbers =
        new DecimalFormat("#,##0.########", DecimalFormatSymbols.getInstance(Locale.ROOT));
    style.setyAxisTickLabelsFormattingFunction(size -> numbers.format(size + 0.0));
    if (series.stream().flatMap(Series::sizes).allMatch(size -> size >= 0)) {
      style.setYAxisMin(0.0);
    }
  }

  /** Returns each hue, and then a paler twin of each. */
  private static Color[] colors() {
    IntStream pale = IntStream.of(HUES).map(hue -> ((hue & 0xfefefe) >> 1) + 0x7f7f7f);
    return IntStream.concat(IntStream.of(HUES), pale).mapToObj(Color::new).toArray(Color[]::new);
  }

  private static Font font(int style, int size) {
    return new Font(Font.SANS_SERIF, style, size);
  }
}
