package dev.daybook.loader.internal.load;

import dev.daybook.DaybookException;
import dev.daybook.core.spelling.DateRange;
import dev.daybook.loader.internal.column.WrongGuess;
import dev.daybook.loader.internal.infer.Profiler;
import dev.daybook.loader.internal.input.Input;
import dev.daybook.loader.internal.input.Refusal;
import dev.daybook.loader.internal.option.LoadOptions;
import dev.daybook.loader.internal.option.TableProperties;
import dev.daybook.loader.internal.plan.InputColumns;
import dev.daybook.loader.internal.plan.LoadPlan;
import dev.daybook.loader.internal.plan.Planner;
import dev.daybook.loader.internal.plan.ResolvedOptions;
import dev.daybook.loader.internal.replace.KeyLog;
import dev.daybook.loader.internal.replace.OldRows;
import dev.daybook.loader.internal.replace.Patch;
import dev.daybook.loader.internal.replace.Upsert;
import dev.daybook.loader.internal.row.TableConstraints;
import dev.daybook.loader.internal.source.Diagnostics;
import dev.daybook.loader.internal.source.Source;
import dev.daybook.storage.contract.ConstraintException;
import dev.daybook.storage.contract.DayDirectory;
import dev.daybook.storage.contract.Segment;
import dev.daybook.storage.contract.SourceFile;
import dev.daybook.storage.contract.TableChange;
import dev.daybook.storage.contract.TableSnapshot;
import dev.daybook.storage.contract.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One load. It guesses the columns' types from the first rows and starts to store. If a later row
 * proves the guess wrong, it looks at every row and starts again. It also starts again if the types
 * would be others without the rows that it has rejected or skipped.
 */
public final class Load {
  /** What history calls a sync. */
  public static final String SYNC = "sync";

  private final Job job;
  private final LoadOptions options;
  private final Transaction transaction;
  private final TableChange table;
  private final Diagnostics diagnostics = new Diagnostics();
  private final Optional<TableSnapshot> before;
  private final Instant now = Instant.now();

  /** The key that storage has refused, which the next attempt finds the line of. */
  private @Nullable String refusedKey;

  private Load(Job job, Transaction transaction) {
    this.job = job;
    this.transaction = transaction;
    options = job.options();
    table = transaction.table(job.table());
    before = table.snapshot();
  }

  /** Loads files in a commit of their own. */
  public static Outcome run(Job job, List<Input> inputs) {
    try (Transaction transaction = job.engine().begin(job.cancellation())) {
      Outcome outcome = run(job, inputs, transaction);
      transaction.commit();
      return outcome;
    }
  }

  /**
   * Stages the rows of files in a transaction, which the caller ends. A sync also ends the table's
   * step.
   */
  public static Outcome run(Job job, List<Input> inputs, Transaction transaction) {
    job.options().checkWhole();
    if (inputs.isEmpty()) {
      throw Refusal.of("There is no file to load");
    }
    try (Sources formats = new Sources(job)) {
      return new Load(job, transaction).run(inputs, formats);
    }
  }

  private Outcome run(List<Input> named, Sources formats) {
    List<Input> inputs = formats.expand(named, diagnostics);
    if (options.rejects != null) {
      RejectsFile.checkIsNoInput(options.rejects, inputs);
    }
    ResolvedOptions resolved =
        new ResolvedOptions(options, options.redefinesTable() ? Optional.empty() : before);
    boolean takesAll =
        !options.isPlainAppend()
            || options.again
            || options.syncs
            || (before.isEmpty() && inputs.size() == 1);
    List<Input> fresh =
        takesAll
            ? inputs
            : KnownFiles.withoutKnown(inputs, before, job.cancellation(), diagnostics);
    if (fresh.isEmpty()) {
      return Outcome.ofNothing(before.orElseThrow(), diagnostics);
    }
    warnIfFollowing();
    if (before.isPresent()
        && !before.get().schema().zone().normalized().equals(resolved.zone.normalized())
        && options.zone == null) {
      diagnostics.warn(
          "The replaced table was in the zone "
              + before.get().schema().zone()
              + ", and the new one is in UTC; to keep a zone, pass --time-zone");
    }
    List<Source> sources = formats.open(fresh, resolved.zone);
    Profiler profiler =
        new Profiler(
            sources,
            InputColumns.match(sources, resolved),
            options.sharedFormat,
            resolved.nullWords,
            resolved.calendarWords,
            job.cancellation());
    while (true) {
      Transaction.Savepoint start = transaction.savepoint();
      Optional<Outcome> outcome = attempt(sources, profiler, resolved);
      if (outcome.isPresent()) {
        return outcome.get();
      }
      start.rollBack();
      if (!profiler.isComplete()) {
        profiler.finish(job.engine().workers(), job.cancellation());
      }
    }
  }

  private void warnIfFollowing() {
    if (before.isPresent() && !options.syncs && !options.replace && !options.patch) {
      new TableProperties(before.get().settings())
          .get(TableProperties.Property.FOLDER, "")
          .ifPresent(
              folder ->
                  diagnostics.warn(
                      "The table follows the folder "
                          + folder
                          + ", and the rows of a load belong to none of its files. For rows that follow their file, undo the load, and run daybook sync with the file in that folder"));
    }
  }

  /** Stores the rows by what the profiler knows, or returns nothing if that proves too little. */
  private Optional<Outcome> attempt(
      List<Source> sources, Profiler profiler, ResolvedOptions resolved) {
    LoadPlan plan;
    try {
      plan = define(sources, profiler, resolved);
    } catch (DaybookException e) {
      if (profiler.isComplete()) {
        throw e;
      }
      // Later rows may settle what the first ones leave open.
      return Optional.empty();
    }
    if (plan.guessed() && !plan.diagnostics().warnings().isEmpty()) {
      // They may also remove the cause of a warning.
      return Optional.empty();
    }
    try {
      return store(sources, profiler, plan, resolved);
    } catch (WrongGuess e) {
      profiler.excluded().clear();
      return Optional.empty();
    } catch (ConstraintException e) {
      if (refusedKey != null || e.repeatedKey() == null) {
        throw e.advise(
            "Nothing was stored; to keep the last row with each key, pass "
                + constraints().keyOption());
      }
      refusedKey = e.repeatedKey();
      return Optional.empty();
    }
  }

  private LoadPlan define(List<Source> sources, Profiler profiler, ResolvedOptions resolved) {
    LoadPlan plan = Planner.plan(sources, profiler, resolved);
    if (options.redefinesTable()) {
      table.clear();
    } else if (options.replace && before.isPresent()) {
      OldRows.deleteAll(table, segments());
      table.forgetLoads();
    }
    table.define(plan.schema());
    table.setSettings(plan.settings());
    return plan;
  }

  private Optional<Outcome> store(
      List<Source> sources, Profiler profiler, LoadPlan plan, ResolvedOptions resolved) {
    long excluded = profiler.excluded().count();
    List<Segment> old = segments();
    Set<Long> oldIds = ids(old);
    try (RowPipeline pipeline = new RowPipeline(job, profiler, plan, resolved, table)) {
      List<SourceFile> files = pipeline.run(sources, constraints());
      LoadPlan confirmed = plan;
      if (profiler.excluded().count() > excluded) {
        profiler.finish(job.engine().workers(), job.cancellation());
        confirmed = Planner.plan(sources, profiler, resolved);
        if (!confirmed.storesLike(plan)) {
          return Optional.empty();
        }
      }
      List<Segment> added =
          segments().stream().filter(segment -> !oldIds.contains(segment.id())).toList();
      sources.forEach(source -> source.report(diagnostics));
      diagnostics.addAll(confirmed.diagnostics());
      pipeline.report(diagnostics);
      Outcome.Counts counts = replaceOldRows(pipeline, old, added);
      long bytes = sources.stream().mapToLong(source -> source.input().size()).sum();
      Outcome outcome =
          new Outcome(
              name(),
              true,
              plan.schema(),
              counts,
              dates(added),
              bytes,
              diagnostics,
              files,
              ids(added));
      job.cancellation().check();
      if (!options.syncs) {
        table.endStep(action(), files);
      } else if (options.key.isEmpty()) {
        // Ending the step here lets a repeated primary key be traced to its line.
        table.endStep(action(), List.of());
      }
      pipeline.publishRejects();
      return Optional.of(outcome);
    }
  }

  private Outcome.Counts replaceOldRows(
      RowPipeline pipeline, List<Segment> old, List<Segment> added) {
    long deleted = 0;
    long superseded = 0;
    KeyLog keys = pipeline.keys();
    Patch patch = pipeline.patch();
    if (patch != null) {
      return new Outcome.Counts(
          patch.keyCount(),
          pipeline.rejected(),
          pipeline.skipped() + pipeline.stored() - patch.keyCount(),
          patch.oldRowsDeleted());
    } else if (keys != null) {
      Upsert upsert = new Upsert(table, keys, job.engine(), job.cancellation());
      // In a sync, an old row may be from a later file.
      upsert.run(options.syncs ? List.of() : old, added);
      deleted = upsert.oldRowsDeleted();
      superseded = upsert.newRowsDeleted();
    } else if (options.period != null) {
      deleted = OldRows.deletePeriod(table, old, options.period);
    } else if (options.replace && before.isPresent()) {
      deleted = OldRows.count(before.get().segments());
    }
    // That later files of a folder repeat keys is what a sync has a key for.
    if (superseded > 0 && !options.syncs) {
      diagnostics.warn(
          "Skipped "
              + Diagnostics.count(superseded, "row")
              + " whose key a later row of this load repeats");
    }
    return new Outcome.Counts(
        pipeline.stored() - superseded,
        pipeline.rejected(),
        pipeline.skipped() + superseded,
        deleted);
  }

  private static Set<Long> ids(List<Segment> segments) {
    return segments.stream().map(Segment::id).collect(Collectors.toSet());
  }

  private static @Nullable DateRange dates(List<Segment> segments) {
    int first = Integer.MAX_VALUE;
    int last = Integer.MIN_VALUE;
    for (Segment segment : segments) {
      DayDirectory days = segment.days();
      if (days.dayCount() > 0) {
        first = Math.min(first, days.day(0));
        last = Math.max(last, days.day(days.dayCount() - 1));
      }
    }
    return first > last ? null : new DateRange(first, last);
  }

  private TableConstraints constraints() {
    return new TableConstraints(
        table.snapshot().orElseThrow(),
        now,
        refusedKey != null && options.isPlainAppend(),
        options.rejects == null && options.period == null && options.key.isEmpty()
            ? refusedKey
            : null);
  }

  private List<Segment> segments() {
    return table.snapshot().orElseThrow().segments();
  }

  private String name() {
    return before.map(TableSnapshot::name).orElse(job.table());
  }

  private String action() {
    if (options.syncs) {
      return SYNC;
    } else if (options.patch) {
      return "patch";
    } else if (options.period != null) {
      return "replace " + options.period;
    }
    return options.replace ? "replace" : options.key.isEmpty() ? "load" : "upsert";
  }
}
