/** Runs statements against a store: the one entry for the Java API, JDBC and the command line. */
@NullMarked
package dev.daybook.query.internal.session;

import org.jspecify.annotations.NullMarked;
