package dev.daybook.loader.internal.source;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows what reports call a row of totals, in the languages in which spreadsheets are common. */
public final class TotalLabels {
  private static final Pattern LABEL =
      Pattern.compile(
          "\\W{0,5}(grand |overall |report |genel |sub-?|eind)?"
              + "(totals?|total[eit]|totaal|totaux|sum|sum+a|somme|soma|\\w*summe|gesamt\\w*|insgesamt"
              + "|i alt|yhteensä|kokku|kopā|iš viso|razem|ogółem|celkem|spolu|\\w*összesen|végösszeg"
              + "|ukupno|skupaj|toplam|jumlah|tổng|итого?|всего|разом|усього|общо|σύνολο"
              + "|合計|合计|総計|總計|总计|小計|小计|합계|총계|รวม\\w*|कुल|المجموع|الإجمالي)\\b(?<rest>.{0,40})",
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);

  private TotalLabels() {}

  public static boolean isLabel(String cell) {
    return LABEL.matcher(cell.strip()).matches();
  }

  /** Returns whether a cell is a label such as {@code Total:}, and no name that starts like one. */
  public static boolean isOnlyLabel(String cell) {
    Matcher label = LABEL.matcher(cell.strip());
    return label.matches() && label.group("rest").chars().noneMatch(Character::isLetterOrDigit);
  }
}
