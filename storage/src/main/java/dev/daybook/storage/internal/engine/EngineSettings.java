package dev.daybook.storage.internal.engine;

import dev.daybook.storage.internal.merge.WriteBudget;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a store is opened.
 *
 * @param budget the memory and threads of one load or query
 * @param lockWait how long a writer waits for another
 * @param retention the retention to give each table written to, or null to leave it as it is
 * @param clock the source of commit times
 */
public record EngineSettings(
    WriteBudget budget, Duration lockWait, @Nullable Duration retention, java.time.Clock clock) {}
