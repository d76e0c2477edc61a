package dev.daybook.loader.internal.load;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.work.Workers;
import dev.daybook.loader.contract.RowErrors;
import dev.daybook.loader.internal.infer.InputColumn;
import dev.daybook.loader.internal.infer.Profiler;
import dev.daybook.loader.internal.input.Input;
import dev.daybook.loader.internal.input.Refusal;
import dev.daybook.loader.internal.plan.LoadPlan;
import dev.daybook.loader.internal.plan.ResolvedOptions;
import dev.daybook.loader.internal.replace.KeyLog;
import dev.daybook.loader.internal.replace.Patch;
import dev.daybook.loader.internal.row.AmbiguousTimes;
import dev.daybook.loader.internal.row.BuiltRows;
import dev.daybook.loader.internal.row.RowBuilder;
import dev.daybook.loader.internal.row.TableConstraints;
import dev.daybook.loader.internal.row.UndatedRows;
import dev.daybook.loader.internal.source.BadRow;
import dev.daybook.loader.internal.source.Diagnostics;
import dev.daybook.loader.internal.source.ParallelPass;
import dev.daybook.loader.internal.source.Pass;
import dev.daybook.loader.internal.source.RowHandler;
import dev.daybook.loader.internal.source.Rows;
import dev.daybook.loader.internal.source.Source;
import dev.daybook.storage.contract.RowWriter;
import dev.daybook.storage.contract.SourceFile;
import dev.daybook.storage.contract.TableChange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Takes every row of the files to the table or to the rejects file, on all threads. */
final class RowPipeline implements AutoCloseable {
  private static final int MOST_PIECE_BYTES = 4 << 20;
  private static final int LEAST_PIECE_BYTES = 1 << 14;

  /** More bad rows than this are written out before their piece has ended. */
  private static final int MOST_HELD_ROWS = 10_000;

  private final Job job;
  private final Profiler profiler;
  private final LoadPlan plan;
  private final ResolvedOptions resolved;
  private final TableChange transaction;
  private final LongAdder stored = new LongAdder();
  private final LongAdder rejected = new LongAdder();
  private final LongAdder skipped = new LongAdder();
  private final AmbiguousTimes ambiguities;
  private final UndatedRows undated;
  private @Nullable RejectsFile rejects;
  private @Nullable KeyLog keys;
  private @Nullable Patch patch;
  private long bytesTotal;
  private long bytesOfEarlierFiles;

  RowPipeline(
      Job job,
      Profiler profiler,
      LoadPlan plan,
      ResolvedOptions resolved,
      TableChange transaction) {
    this.job = job;
    this.plan = plan;
    this.resolved = resolved;
    this.transaction = transaction;
    this.profiler = profiler;
    ambiguities = new AmbiguousTimes(resolved.zone, resolved.zoneIsDefault);
    undated = new UndatedRows(plan.schema(), job.options().skipUndated);
  }

  /** Stages the rows in the transaction, and returns the files for its history. */
  List<SourceFile> run(List<Source> sources, TableConstraints constraints) {
    rejects = job.options().rejects == null ? null : new RejectsFile(job.options().rejects);
    keys = plan.key().isEmpty() ? null : new KeyLog(plan.key(), plan.schema().dateColumn());
    patch =
        keys != null && job.options().patch
            ? new Patch(transaction, keys, plan, constraints, sources)
            : null;
    bytesTotal = sources.stream().mapToLong(source -> source.input().size()).sum();
    List<SourceFile> files = new ArrayList<>();
    try (RowWriter writer = transaction.newRows()) {
      int parts = 0;
      for (Source source : sources) {
        long storedBefore = stored();
        parts += read(source, files.size(), writer, parts, constraints);
        Input input = source.input();
        files.add(
            job.options().syncs
                ? new SourceFile(input.fileName(), KnownFiles.SYNCED, stored() - storedBefore)
                : new SourceFile(
                    input.shortName(),
                    input.digest(job.cancellation()),
                    stored() - storedBefore,
                    input.pathHash()));
        skipped.add(source.linesSkipped());
        bytesOfEarlierFiles += input.size();
      }
      if (patch != null) {
        try (RowWriter.Part part = writer.part(parts)) {
          patch.apply(part, job.engine(), job.cancellation());
        }
      }
      writer.finish();
    }
    return files;
  }

  long stored() {
    return stored.sum();
  }

  long rejected() {
    return rejected.sum();
  }

  long skipped() {
    return skipped.sum();
  }

  /** Returns the keys of the rows, if they are upserted. */
  @Nullable KeyLog keys() {
    return keys;
  }

  @Nullable Patch patch() {
    return patch;
  }

  void report(Diagnostics diagnostics) {
    if (rejected() > 0) {
      diagnostics.warn(
          Diagnostics.count(rejected(), "row")
              + " rejected; "
              + job.options().rejects
              + (job.options().dryRun ? " would have" : " has")
              + " each with its line and reason");
    }
    undated.report(stored(), diagnostics);
    ambiguities.settle(diagnostics);
    if (patch != null) {
      patch.report(diagnostics);
    }
  }

  void publishRejects() {
    if (rejects != null && !job.options().dryRun) {
      rejects.publish();
    }
  }

  @Override
  public void close() {
    try {
      if (keys != null) {
        keys.close();
      }
    } finally {
      if (rejects != null) {
        rejects.close();
      }
    }
  }

  private int read(
      Source source, int file, RowWriter writer, int firstPart, TableConstraints constraints) {
    Workers workers = job.engine().workers();
    long share = job.engine().memoryBytes() / 16 / workers.threads();
    int pieceBytes = (int) Math.max(LEAST_PIECE_BYTES, Math.min(MOST_PIECE_BYTES, share));
    BitSet columns =
        InputColumn.positionsIn(file, plan.inputs().stream().map(LoadPlan.Read::column).toList());
    try (Pass pass = source.open(columns, pieceBytes)) {
      return ParallelPass.run(
          pass,
          workers,
          job.cancellation(),
          () -> {
            RowBuilder builder =
                new RowBuilder(
                    plan,
                    resolved,
                    source,
                    file,
                    ambiguities,
                    undated,
                    profiler.excluded(),
                    constraints);
            return (piece, reader) -> {
              new Piece(source, file, builder, writer, firstPart + piece).read(reader);

              showProgress((long) (pass.progress() * source.input().size()));
            };
          });
    }
  }

  private synchronized void showProgress(long bytesOfFile) {
    job.listener().update(bytesOfEarlierFiles + bytesOfFile, bytesTotal, stored() + rejected());
  }

  /** One piece of a file, which becomes one part of the table's new rows. */
  private final class Piece implements RowHandler {
    private final Source source;
    private final int file;
    private final RowBuilder builder;
    private final int number;
    private final RowWriter.Part part;
    private final List<BadRow> badRows = new ArrayList<>();
    private long nextPlace;

    Piece(Source source, int file, RowBuilder builder, RowWriter writer, int number) {
      this.file = file;
      this.source = source;
      this.builder = builder;
      this.number = number;
      part = writer.part(number);
      nextPlace = (long) number << 36;
    }

    void read(Pass.Reader reader) {
      try (part) {
        reader.read(this);
        disposeOfBadRows();
      } finally {
        if (rejects != null) {
          rejects.finish(number);
        }
      }
    }

    @Override
    public void rows(Rows rows) {
      job.cancellation().check();
      if (rows.size() > 0) {
        RowErrors errors = new RowErrors();
        BuiltRows built = builder.build(rows, errors);
        errors
            .reasons()
            .forEach(
                (row, reason) -> badRows.add(new BadRow(rows.line(row), reason, rows.text(row))));
        skipped.add(rows.size() - built.batch().size() - errors.reasons().size());
        store(built, rows);
      }
      if (rejects == null || badRows.size() > MOST_HELD_ROWS) {
        disposeOfBadRows();
      }
    }

    @Override
    public void badRow(BadRow row) {
      badRows.add(row);
    }

    @Override
    public void skippedRow() {
      skipped.increment();
    }

    private void store(BuiltRows built, Rows read) {
      Batch batch = built.batch();
      if (patch != null) {
        patch.add(built, read, file, nextPlace);
      } else {
        part.add(batch);
        if (keys != null) {
          keys.add(batch, nextPlace);
        }
      }
      nextPlace += batch.size();
      stored.add(batch.size());
    }

    private void disposeOfBadRows() {
      if (badRows.isEmpty()) {
        return;
      }
      badRows.sort(Comparator.comparingLong(BadRow::line));
      if (rejects == null) {
        BadRow first = badRows.get(0);
        String nullOptions = first.reason().contains("--null") ? profiler.nullOptions() : "";
        throw Refusal.of(
            source.place(first.line())
                + ": "
                + first.reason()
                + ". Nothing was stored"
                + (first.reason().startsWith(TableConstraints.REPEATED)
                    ? ""
                    : "; to load the other rows, pass --rejects FILE")
                + (job.options().syncs && first.reason().contains("is not a number")
                    ? ". To find the types anew from all files, pass --replace"
                    : "")
                + (nullOptions.isEmpty()
                    ? ""
                    : ". If the words among the dates and numbers stand for missing values, pass "
                        + nullOptions));
      }
      rejects.write(number, source.input().name(), badRows);
      rejected.add(badRows.size());
      badRows.clear();
    }
  }
}
