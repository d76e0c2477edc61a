/** The JDBC driver, for URLs like {@code jdbc:daybook:DIR}. */
@NullMarked
package dev.daybook.jdbc;

import org.jspecify.annotations.NullMarked;
