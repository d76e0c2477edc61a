/** How single values fit into longs, and how names match. */
@NullMarked
package dev.daybook.storage.internal.value;

import org.jspecify.annotations.NullMarked;
