/** Made-up orders, and the queries that the demo asks of them. */
@NullMarked
package dev.daybook.cli.internal.demo;

import org.jspecify.annotations.NullMarked;
