/** What all parts of the driver share: errors, types and the date classes of JDBC. */
@NullMarked
package dev.daybook.jdbc.internal.common;

import org.jspecify.annotations.NullMarked;
