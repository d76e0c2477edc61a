package dev.daybook.jdbc.internal.metadata;

import java.sql.RowIdLifetime;

/** Denies all that Daybook lacks: a feature is false, and a limit is 0. */
abstract class RefusingMetaData extends EmptyListsMetaData {
  private static final int NONE_OR_UNKNOWN = 0;

  @Override
  public boolean usesLocalFilePerTable() {
    return false;
  }

  @Override
  public boolean supportsMixedCaseIdentifiers() {
    return false;
  }

  @Override
  public boolean supportsMixedCaseQuotedIdentifiers() {
    return false;
  }

  @Override
  public boolean storesUpperCaseIdentifiers() {
    return false;
  }

  @Override
  public boolean storesUpperCaseQuotedIdentifiers() {
    return false;
  }

  @Override
  public boolean storesLowerCaseIdentifiers() {
    return false;
  }

  @Override
  public boolean storesLowerCaseQuotedIdentifiers() {
    return false;
  }

  @Override
  public boolean supportsSchemasInDataManipulation() {
    return false;
  }

  @Override
  public boolean supportsSchemasInProcedureCalls() {
    return false;
  }

  @Override
  public boolean supportsSchemasInTableDefinitions() {
    return false;
  }

  @Override
  public boolean supportsSchemasInIndexDefinitions() {
    return false;
  }

  @Override
  public boolean supportsSchemasInPrivilegeDefinitions() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInDataManipulation() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInProcedureCalls() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInTableDefinitions() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInIndexDefinitions() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInPrivilegeDefinitions() {
    return false;
  }

  @Override
  public boolean nullsAreSortedAtStart() {
    return false;
  }

  @Override
  public boolean nullsAreSortedHigh() {
    return false;
  }

  @Override
  public boolean nullsAreSortedLow() {
    return false;
  }

  @Override
  public boolean supportsDifferentTableCorrelationNames() {
    return false;
  }

  @Override
  public boolean supportsConvert() {
    return false;
  }

  @Override
  public boolean supportsConvert(int fromType, int toType) {
    return false;
  }

  @Override
  public boolean supportsIntegrityEnhancementFacility() {
    return false;
  }

  @Override
  public boolean supportsPositionedDelete() {
    return false;
  }

  @Override
  public boolean supportsPositionedUpdate() {
    return false;
  }

  @Override
  public boolean supportsStoredProcedures() {
    return false;
  }

  @Override
  public boolean supportsStoredFunctionsUsingCallSyntax() {
    return false;
  }

  @Override
  public boolean allProceduresAreCallable() {
    return false;
  }

  @Override
  public boolean supportsCoreSQLGrammar() {
    return false;
  }

  @Override
  public boolean supportsExtendedSQLGrammar() {
    return false;
  }

  @Override
  public boolean supportsANSI92EntryLevelSQL() {
    return false;
  }

  @Override
  public boolean supportsANSI92IntermediateSQL() {
    return false;
  }

  @Override
  public boolean supportsANSI92FullSQL() {
    return false;
  }

  @Override
  public boolean supportsDataManipulationTransactionsOnly() {
    return false;
  }

  @Override
  public boolean dataDefinitionCausesTransactionCommit() {
    return false;
  }

  @Override
  public boolean dataDefinitionIgnoredInTransactions() {
    return false;
  }

  @Override
  public boolean autoCommitFailureClosesAllResultSets() {
    return false;
  }

  @Override
  public boolean supportsMultipleResultSets() {
    return false;
  }

  @Override
  public boolean supportsMultipleOpenResults() {
    return false;
  }

  @Override
  public boolean supportsNamedParameters() {
    return false;
  }

  @Override
  public boolean supportsStatementPooling() {
    return false;
  }

  @Override
  public boolean locatorsUpdateCopy() {
    return false;
  }

  @Override
  public RowIdLifetime getRowIdLifetime() {
    return RowIdLifetime.ROWID_UNSUPPORTED;
  }

  /** A result shows its tables as they were at its start, so it sees no change. */
  @Override
  public boolean ownInsertsAreVisible(int type) {
    return false;
  }

  @Override
  public boolean ownUpdatesAreVisible(int type) {
    return false;
  }

  @Override
  public boolean ownDeletesAreVisible(int type) {
    return false;
  }

  @Override
  public boolean othersInsertsAreVisible(int type) {
    return false;
  }

  @Override
  public boolean othersUpdatesAreVisible(int type) {
    return false;
  }

  @Override
  public boolean othersDeletesAreVisible(int type) {
    return false;
  }

  @Override
  public boolean insertsAreDetected(int type) {
    return false;
  }

  @Override
  public boolean updatesAreDetected(int type) {
    return false;
  }

  @Override
  public boolean deletesAreDetected(int type) {
    return false;
  }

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
