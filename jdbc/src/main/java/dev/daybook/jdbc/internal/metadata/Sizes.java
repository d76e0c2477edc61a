package dev.daybook.jdbc.internal.metadata;

/** The limits on sizes and counts. */
abstract class Sizes extends Dialect {
  private static final int NONE_OR_UNKNOWN = 0;

  @Override
  public int getMaxStatementLength() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxBinaryLiteralLength() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxCharLiteralLength() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxTableNameLength() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxColumnNameLength() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxColumnsInGroupBy() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxColumnsInIndex() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxColumnsInOrderBy() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxColumnsInSelect() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxColumnsInTable() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxConnections() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxCursorNameLength() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxIndexLength() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxSchemaNameLength() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxProcedureNameLength() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxCatalogNameLength() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxRowSize() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxStatements() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxTablesInSelect() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public int getMaxUserNameLength() {
    return NONE_OR_UNKNOWN;
  }

  @Override
  public boolean doesMaxRowSizeIncludeBlobs() {
    return false;
  }
}
